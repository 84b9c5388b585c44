"""How well the model does on rows that it has not seen."""

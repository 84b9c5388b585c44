"""The playground for a notebook: `plot` a fitted model, or `show` the whole page in a cell."""

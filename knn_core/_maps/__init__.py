"""Quick ways to a model's answer at every cell of a grid. Import them from here only."""

from knn_core._maps.grid import MapGrid

__all__ = ["MapGrid"]

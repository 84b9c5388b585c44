"""Quick ways to a model's answer at every cell of a grid. Import them from here only."""

from knn_core._maps.grid import Cut, MapGrid, paints_by_tiles

__all__ = ["Cut", "MapGrid", "paints_by_tiles"]

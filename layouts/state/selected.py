"""The point whose neighbors are shown."""

from .fields import JsonModel, Position


class Selected(JsonModel):
    """A clicked point, a training row, a row as the evaluation tested it, or a new row."""

    query: Position | None = None
    row: Position | None = None
    tested: Position | None = None  # its number, counted from 1 in its own file
    new: Position | None = None  # numbered in the same way

"""The KNN Playground page and command, installed as `knn_playground`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .notebook.figure import plot
    from .notebook.view import show

__all__ = ["plot", "show"]
_HOMES = {"plot": ".notebook.figure", "show": ".notebook.view"}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that the command does not wait for Plotly and Dash."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)

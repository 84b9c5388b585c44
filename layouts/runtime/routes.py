"""How a feature declares what the page can ask of it. Each answer is a function of its request."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ..state.requests import PanelRequest, SceneRequest

R = TypeVar("R", bound=SceneRequest)


@dataclass(frozen=True)
class Route(Generic[R]):
    """JSON to `api/<name>` and back, for what is too frequent or too large for a Dash callback."""

    name: str
    request: type[R]
    answer: Callable[[R], object]
    draws_map: Callable[[R], bool] = lambda _: False
    is_long: bool = False  # it comes in slices, and waits with the panels


@dataclass(frozen=True)
class PanelReply:
    props: Mapping[str, Any] = field(default_factory=dict)  # by id; outputs left out stay as is
    # Properties by id, for components that come and go, and so cannot be a callback's outputs.
    other_props: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    marks: Sequence[Mapping[str, Any]] | None = None  # drawn on the stage; None keeps the last
    memo: Any = None  # handed back with the next request
    more: bool = False  # ask again at once: long work comes in slices


@dataclass(frozen=True)
class Panel:
    """A Dash callback that fills the `panel` of this name."""

    name: str
    outputs: Mapping[str, str]  # for each id, the property to set
    answer: Callable[[PanelRequest], PanelReply]

"""Colors, shapes and the look of every Plotly figure."""

import html
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_core.arrays import Floats

from .wording import number

# The first eight are named in training/source.py. All are told apart by lightness or shape too,
# and are legible on both the light page and the dark one.
CLASS_COLORS = (
    "#e0483e", "#2f7fe0", "#dfa400", "#0f9d77", "#9a62d6", "#3fc1e0", "#a06a3c", "#ee86b7",
    "#8aa829", "#6f7fa8", "#f08236",
)  # fmt: skip
SHAPES = ("circle", "square", "triangle", "diamond", "wedge", "star", "cross", "pentagon")
SIGNS = "●■▲◆▼★✚⬟"  # the same shapes, for where only text can stand
RAMP_STEPS = 64
# Viridis, without its darkest end.
RAMP_STOPS = (
    "#482878", "#3e4989", "#31688e", "#26828e", "#1f9e89", "#35b779", "#6ece58", "#b5de2b",
    "#fde725",
)  # fmt: skip

# Greys that hold on either background. base.css gives a figure's text the page's own color.
GREY = "#848b98"
INK, PAPER = "var(--ink)", "var(--paper)"  # only in the Graph of graph.py
ACCENT, CONTRAST = "var(--accent)", "var(--contrast)"  # the same, for curves that are no class
MUTED = "var(--muted)"  # the same, for words
ACCENT_FILL = "#8466e0"  # a fill cannot be a variable, so this holds on either background
CLEAR = "rgba(0, 0, 0, 0)"
FONT = 'Inter, -apple-system, "Segoe UI", Roboto, "Liberation Sans", system-ui, sans-serif'
TEXT_SIZE = 13

# The mode bar's "Share chart" would send the data to Plotly's cloud.
GRAPH_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "responsive": True}

Figure = dict[str, Any]


@dataclass(frozen=True)
class Ramp:
    """The colors of a regression target."""

    low: float
    high: float

    def steps(self, values: Floats) -> Any:
        shares = np.clip((values - self.low) / (self.high - self.low), 0, 1)
        return np.rint(shares * (RAMP_STEPS - 1)).astype(np.uint8)

    def to_json(self) -> dict[str, Any]:
        ends = {"lowText": number(self.low), "highText": number(self.high)}
        return {"low": self.low, "high": self.high, **ends}


def _ramp_colors() -> list[str]:
    stops = np.array([[*bytes.fromhex(color[1:])] for color in RAMP_STOPS])
    along = np.linspace(0, len(stops) - 1, RAMP_STEPS)
    channels = [np.interp(along, np.arange(len(stops)), channel) for channel in stops.T]
    return ["#" + bytes(map(round, rgb)).hex() for rgb in zip(*channels, strict=True)]


RAMP_COLORS = _ramp_colors()


def ramp_for(targets: Floats) -> Ramp:
    low, high = (float(targets.min()), float(targets.max())) if len(targets) else (0.0, 0.0)
    room = 0 if low < high else max(1, abs(low))
    return Ramp(low - room, high + room)


def class_color(class_id: int) -> str:
    return CLASS_COLORS[class_id % len(CLASS_COLORS)]


def class_look(class_id: int, name: str) -> dict[str, str]:
    return {"name": name, "color": class_color(class_id), "shape": SHAPES[class_id % len(SHAPES)]}


def class_marker(class_id: int) -> dict[str, Any]:
    """The class's look, in Plotly's words."""
    shape = SHAPES[class_id % len(SHAPES)]
    symbol = {"triangle": "triangle-up", "wedge": "triangle-down"}.get(shape, shape)
    return {"color": class_color(class_id), "symbol": symbol}


def class_sign(class_id: int) -> str:
    """The class's symbol, to stand in a Plotly text."""
    style = f"color:{class_color(class_id)};font-size:140%"
    return f'<span style="{style}">{SIGNS[class_id % len(SIGNS)]}</span>'


def with_opacity(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return f"rgba({red}, {green}, {blue}, {opacity})"


def target_looks(*, curve: bool) -> list[dict[str, str]]:
    """From the lowest target to the highest. On a curve, height already shows it."""
    return [{"color": GREY if curve else color, "shape": "circle"} for color in RAMP_COLORS]


def plain_text(text: str) -> str:
    """Plotly draws <a>, <b> and <span> in titles, legends and hover text; users' text must not."""
    return html.escape(text, quote=False)


def axis(title: str, **settings: Any) -> dict[str, Any]:
    """With no grid, and numbers in full, as "50,000", for as long as they are short enough."""
    rules = {"showgrid": False, "zeroline": False, "showline": True, "linecolor": GREY}
    ticks = {"ticks": "outside", "ticklen": 4, "tickcolor": GREY, "tickangle": 0}
    numbers = {"separatethousands": True, "exponentformat": "power", "minexponent": 7}
    words = {"text": plain_text(title), "standoff": 6, "font": {"size": TEXT_SIZE}}
    return {"title": words, "fixedrange": True, **rules, **ticks, **numbers, **settings}


def figure(traces: list[dict[str, Any]], **layout: Any) -> Figure:
    """A figure as plain data: `plotly.graph_objects` would take longer than the maths."""
    base = {
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"family": FONT, "size": TEXT_SIZE, "color": GREY},
        "margin": {"l": 48, "r": 12, "t": 12, "b": 40},
        "showlegend": False,
        "dragmode": False,
    }
    return {"data": traces, "layout": base | layout}

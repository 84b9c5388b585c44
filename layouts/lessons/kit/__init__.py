"""What lessons are made of. docs/lessons.md shows how they fit together."""

from .charts import (
    Band,
    Bars,
    Chart,
    Dots,
    Gallery,
    Histogram,
    Layer,
    Line,
    Map,
    Picture,
    Plot,
    Rule,
    Table,
)
from .controls import Button, Choice, Control, Menu, Slider, Stops, Toggle, knob
from .experiments import experiment
from .lesson import CORE_PATH, Goal, Lesson, Question, Shown, Step
from .look import Look, changed

__all__ = [
    "CORE_PATH",
    "Band",
    "Bars",
    "Button",
    "Chart",
    "Choice",
    "Control",
    "Dots",
    "Gallery",
    "Goal",
    "Histogram",
    "Layer",
    "Lesson",
    "Line",
    "Look",
    "Map",
    "Menu",
    "Picture",
    "Plot",
    "Question",
    "Rule",
    "Shown",
    "Slider",
    "Step",
    "Stops",
    "Table",
    "Toggle",
    "changed",
    "experiment",
    "knob",
]

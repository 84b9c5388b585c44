"""The Model drawer: distance, scaling, ties and regions."""

from dash.development.base_component import Component

from knn_core import METRICS

from ...ui.controls import checkbox, choices, group, option, select, slider
from .table import components_control

SCALINGS = {"none": "None", "standard": "Standard", "minmax": "Min-max"}
TIES = {"nearest": "Closest neighbor", "lowest": "First label"}
REGIONS = {"off": "Off", "class": "Class", "share": "Vote share"}
HAS_CLASSES = "view.data.classes.length"


def model_drawer() -> list[Component]:
    return [
        select("Distance", "model.metric", [option(name, name.title()) for name in METRICS]),
        group(slider("Power p", "model.p", 1, 10, 0.1), when="model.metric=minkowski"),
        choices("Scaling", "model.scale", SCALINGS),
        components_control(),
        group(choices("Tied vote", "model.ties", TIES), when=HAS_CLASSES),
        regions_control(),
        group(checkbox("Balance votes by class size", "model.balanced"), when=HAS_CLASSES),
        checkbox("Show distances on the lines", "distances"),
    ]


def regions_control(className: str = "stack") -> Component:
    return group(
        group(choices("Regions", "regions", REGIONS), when=HAS_CLASSES),
        group(
            choices("Prediction", "regions", {"off": "Hidden", "class": "Shown"}),
            when=f"!{HAS_CLASSES}",
        ),
        className=className,
        control="regions",
    )

"""Things to take away, in the Share drawer. assets/modules/sharing/downloads.mjs saves them."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import button, group
from ...ui.figure_frame import save_buttons
from ...ui.saving import saving_progress

# By kind: the button's text, and when there is something to save.
DOWNLOADS = {
    "data": ("Data (CSV)", "view.training"),
    "predictions": ("Test predictions (CSV)", "view.training"),
    "clicks": ("Clicked points (CSV)", "queries.length&!concealed"),
    "scene": ("Scene (JSON)", "view.data"),
    "script": ("scikit-learn script", "view.training"),
}


def exports() -> list[Component]:
    buttons = [
        button(text, command="download", kind=kind, enabled=condition)
        for kind, (text, condition) in DOWNLOADS.items()
    ]
    return [
        html.H2("Download", className="exports-title"),
        group(*buttons, *save_buttons("Picture ({})", enabled="view.data"), className="exports"),
        saving_progress(),
    ]

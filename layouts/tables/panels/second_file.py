"""The way to and from a second file's preview."""

from dash import html
from dash.development.base_component import Component

from ...state.scene import Scene
from ...state.sources import File, Tabular
from ...ui.controls import button, group
from ...ui.translation import verbatim
from ..labels import label_key
from ..preview import Preview


def file_in_use(file: File, role: str) -> Component:
    """The name of a second file, with the way back to its preview."""
    again = {"ui.draft": {"role": role, "file": file}, "ui.opening": file.name}
    return group(
        verbatim(html.B(file.name, className="table-title")),
        button("Preview…", set=again),
        className="inline",
    )


def offer_as_second(preview: Preview, scene: Scene) -> list[Component]:
    """A table that has the open table's features is often meant to be used with it."""
    data, file = scene.data, preview.draft.file
    if not (isinstance(data, Tabular) and data.features and preview.table and file):
        return []
    if scene.lesson or (scene.controls is not None and "evaluate" not in scene.controls):
        return []
    names = {label_key(column.name) for column in preview.table.columns}
    is_open = data.file is not None and data.file.hash == file.hash
    if is_open or not names.issuperset(map(label_key, data.features)):
        return []
    roles = {"new": "Label these rows"}
    if label_key(data.target or "") in names:
        roles["test"] = "Test on these rows"
    buttons = [
        button(text, set={"ui.draft": {"role": role, "file": file}}) for role, text in roles.items()
    ]
    words = html.Span("This file has the features of your open table. Open replaces that table.")
    return [group(words, *buttons, className="fields problem")]

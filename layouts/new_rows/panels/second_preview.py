"""The preview of a second file, and what opening it changes."""

from dash import html
from dash.development.base_component import Component

from ...state.scene import Scene
from ...tables.panels.preview import answer_buttons, fill_box, reading_section, rows_table
from ...ui.controls import Changes, hint
from ...ui.switching import FILLING
from ..second_draft import SecondDraft
from ..second_preview import SecondPreview

_FILE = "ui.draft.file"


def second_content(preview: SecondPreview, scene: Scene) -> list[Component]:
    draft, table = preview.draft, preview.table
    look = "" if preview.usable else "problem"
    return [
        *reading_section(_FILE, draft.file, table, draft.sheets, preview.guesses),
        *([rows_table(table)] if table else []),
        html.P(preview.account, id="table-account", className=look, role="status"),
        *answer_buttons(_FILE, preview.question),
        *map(hint, preview.notes),
        *fill_box(scene.data.kind == "table" and (draft.fill_gaps or preview.could_fill)),
    ]


def use_second(draft: SecondDraft, scene: Scene) -> Changes:
    """A selected row of the file that this one replaces would become another row."""
    kind = "tested" if draft.role == "test" else "new"
    changes: dict[str, object] = (
        {"selected": None} if getattr(scene.selected, kind, None) is not None else {}
    )
    if draft.fill_gaps:
        changes |= dict(FILLING[True])
    if draft.role == "new":
        return changes | {"new_rows": draft.file, "ui.drawer": "predict", "ui.firstNewRow": 0}
    setup = {"evaluation.file": draft.file, "evaluation.split.kind": "file"}
    return changes | setup | {"ui.drawer": "evaluate", "ui.cell": None}

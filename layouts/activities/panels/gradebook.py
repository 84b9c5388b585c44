"""The dialog that marks homework. assets/modules/activities/gradebook.mjs fills it."""

from dash import html
from dash.development.base_component import Component

from ...ui.controls import Input, aria, bind, button, hint
from ...ui.tree import fixed_tree


def gradebook_dialog() -> Component:
    head = [
        html.H2("Mark homework", id="gradebook-heading"),
        button("Close", command="closeGradebook"),
    ]
    receipts = html.Textarea(id="receipts", rows=5, spellCheck="false", **bind(field="ui.receipts"))
    content = fixed_tree(
        "gradebook-content",
        html.Header(head),
        html.Label(
            [html.Span("Paste the receipts, or drop your course system's export here"), receipts],
            className="field",
        ),
        html.Div(
            [
                button("Choose an export", command="chooseExport"),
                Input("export-file", type="file", multiple=True, hidden=True),
                button(
                    "Download the gradebook (CSV)",
                    "primary",
                    command="saveGradebook",
                    enabled="ui.canSaveGradebook",
                ),
            ],
            className="inline wraps",
        ),
        html.Div(id="gradebook-report", className="stack", role="status"),
        hint(
            "An export can be CSV, a workbook, a web page, or a zip of text or Word files. Marks "
            "are calculated from the answers. Do not use this as an exam: a student can start "
            "again, or type any name."
        ),
    )
    return html.Dialog(
        content, id="gradebook", className="sheet", **aria(labelledby="gradebook-heading")
    )

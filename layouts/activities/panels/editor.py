"""The dialog for writing an activity. assets/modules/activities/editor.mjs runs it."""

from dash import html
from dash.development.base_component import Component

from ...state import limits
from ...state.activity import SENTENCE_CHARACTERS, WORDS_CHARACTERS, QuestionKind
from ...state.scene import Control
from ...ui.controls import Input, aria, bind, button, checkbox, choices, group, hint, option, select
from ...ui.tree import fixed_tree

KINDS: dict[str, dict[QuestionKind, str]] = {
    "The answer is calculated": {
        "class": "The class of the grey point",
        "region": "A place with a given class",
        "prediction": "The number at the grey point",
        "best-k": "The best k",
        "score": "The score",
    },
    "You may give the answer": {
        "choice": "A choice",
        "number": "A number",
        "spot": "A place on the stage",
        "sentence": "A sentence",
    },
    "For a live room": {"map": "Students classify points", "data": "Students give the data"},
}
WITHOUT_THE_STAGE = ("choice", "number", "sentence")  # so a lesson's step can ask them too
PRESETS = {"none": "No controls", "vote": "k and votes", "all": "Everything"}
CONTROLS: dict[Control, str] = {
    "k": "k",
    "weighted": "Weighted",
    "evidence": "Votes",
    "data": "Data",
    "tools": "Tools",
    "model": "Model",
    "regions": "Regions",
    "evaluate": "Evaluate",
    "share": "Share",
}


def add_step() -> Component:
    return group(
        button("Add as a step", command="addStep"),
        hint(
            "An activity is a list of steps with your text and questions, for a live room or "
            "homework."
        ),
        className="add-step",
        when="!ui.play&!ui.sharing",
    )


def editor() -> Component:
    title = _text("Title", "ui.form.title", limits.NAME_CHARACTERS, placeholder="My activity")
    head = html.Header(
        [
            html.H2("Your activity", id="editor-heading"),
            button("Back to the stage", command="closeEditor"),
        ]
    )
    steps = group(
        title,
        html.Ol(id="editor-steps", **aria(label="Steps")),
        button("Add the stage", command="addStep", when="!ui.stageless"),
        html.Select(id="editor-lessons", **aria(label="Add a lesson's step")),
        button(
            "Undo the last step change", "quiet", command="undoStepChange", when="ui.canUndoSteps"
        ),
        checkbox("In homework, show each right answer at once", "ui.form.feedback"),
    )
    foot = html.Footer(
        [
            button("Run it", "primary", command="runDraft"),
            button("Preview as a student", command="previewDraft"),
            button("Link for students", command="shareDraft"),
            button("Save my own copy", command="saveDraft"),
            html.P(id="editor-status", className="hint", role="status"),
            html.P(className="problem", role="alert", **bind(text="ui.failure", when="ui.failure")),
        ],
        **bind(when="ui.form.kind"),
    )
    body = html.Div([steps, _step_form()], className="editor-body")
    content = fixed_tree("editor-content", head, body, foot)
    return html.Dialog(content, id="editor", className="sheet", **aria(labelledby="editor-heading"))


def _text(name: str, path: str, most: int, placeholder: str = "", **bindings: object) -> Component:
    box = Input(
        type="text", maxLength=most, placeholder=placeholder, autoComplete="off", **bind(field=path)
    )
    return html.Label([html.Span(name), box], className="field", **bind(**bindings))


def _lines(name: Component | str, path: str, most: int, rows: int, **bindings: object) -> Component:
    box = html.Textarea(rows=rows, maxLength=most, **bind(field=path))
    return html.Label([html.Span(name), box], className="field", **bind(**bindings))


def _step_form() -> Component:
    def kind_option(kind: str, text: str) -> Component:
        return option(
            kind, text, **bind(enabled=None if kind in WITHOUT_THE_STAGE else "!ui.form.isLesson")
        )

    menus = [
        html.Optgroup([kind_option(*pair) for pair in kinds.items()], label=label)
        for label, kinds in KINDS.items()
    ]
    stage = group(
        html.Span(id="editor-scene", className="hint", **bind(text="ui.review.scene")),
        button("Show it on the stage", command="showStep"),
        button("Use the stage as it is now", command="retakeStep", when="!ui.stageless"),
        className="inline wraps",
        when="!ui.form.kind=data",
    )
    offers = [checkbox(text, f"ui.form.offers.{name}") for name, text in CONTROLS.items()]
    controls = group(
        choices("Controls", "ui.form.preset", PRESETS),
        html.Details([html.Summary("Choose each control"), html.Div(offers, className="offers")]),
        when="!ui.form.isLesson&!ui.form.kind=data",
    )
    return group(
        stage,
        _lines("What students read", "ui.form.words", WORDS_CHARACTERS, 3),
        select("Question type", "ui.form.kind", [option("none", "No question"), *menus]),
        _question(),
        group(
            checkbox("Guess first: hide KNN's answers until they are revealed", "ui.form.hides"),
            when="!ui.form.isStill",
        ),
        controls,
        when="ui.form.kind",
    )


def _question() -> Component:
    def kinds(*names: str) -> str:
        return f"ui.form.kind={'|'.join(names)}"

    name, choices_most = limits.NAME_CHARACTERS, WORDS_CHARACTERS
    what = html.Span(**bind(text="ui.form.choicesName"))
    return group(
        _text("Question", "ui.form.text", SENTENCE_CHARACTERS),
        group(select("Class", "ui.form.wanted", []), when=kinds("region")),
        group(
            _text("First number", "ui.form.x", name, "Such as Height (cm)"),
            _text("Second number", "ui.form.y", name, "Such as Shoe size"),
            className="inline",
            when=kinds("data"),
        ),
        _lines(what, "ui.form.choices", choices_most, 3, when=kinds("choice", "data")),
        group(select("Right choice", "ui.form.right", []), when=kinds("choice")),
        group(
            _text("Right number", "ui.form.number", 40, when=kinds("number")),
            _text("Tolerance (±)", "ui.form.within", 40),
            className="inline",
            when=kinds("number", "prediction", "score"),
        ),
        html.P(
            id="editor-answer", role="status", **bind(text="ui.review.answer", when="!ui.stepFault")
        ),
        html.P(className="problem", role="alert", **bind(text="ui.stepFault", when="ui.stepFault")),
        _lines(
            "Why (optional; a live room shows it with the answer)",
            "ui.form.why",
            WORDS_CHARACTERS,
            1,
            when=f"!{kinds('data')}",
        ),
        when="!ui.form.kind=none",
    )

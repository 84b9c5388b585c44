"""How a second file reads beside the training table, and why it cannot be used, if so."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..evaluation.split_data import selection_to_test
from ..runtime.uploads import MissingFile
from ..state.errors import InputError
from ..state.scene import Scene
from ..state.sources import Tabular
from ..tables.choice import Selection
from ..tables.files import check_drawable, read_file
from ..tables.matching import choose_alike, matching_guesses
from ..tables.options import AmbiguousTableError, Guess, Option, first_few
from ..tables.reader.table import Table
from ..training.training_set import training_set_of
from ..ui.wording import counted
from .labelling import new_rows_in
from .rows import training_of
from .second_draft import SecondDraft


@dataclass(frozen=True, eq=False)
class SecondPreview:
    draft: SecondDraft
    table: Table | None
    account: str  # what the file will be used for, or why it cannot be used
    usable: bool = False
    guesses: Sequence[Guess] | None = None  # None leaves the table's own
    notes: Sequence[str] = ()
    question: Option | None = None
    could_fill: bool = False  # whether rows are lost to gaps in features


def second_preview(scene: Scene, draft: SecondDraft) -> SecondPreview:
    training_set, table = training_set_of(scene), None
    select = selection_to_test if draft.role == "test" else training_of
    training = select(training_set)
    try:
        if draft.fill_gaps and isinstance(scene.data, Tabular):
            data = scene.data.model_copy(update={"fill_gaps": True})
            training = select(training_set_of(scene.model_copy(update={"data": data})))
        table = read_file(draft.file, training.table)
        draft = draft.model_copy(update={"sheets": table.reading.sheets})
        return (_as_test if draft.role == "test" else _as_new)(draft, training, table)
    except MissingFile:
        raise
    except InputError as error:
        question = error.option if isinstance(error, AmbiguousTableError) else None
        return SecondPreview(draft, table, str(error), question=question)


def _as_test(draft: SecondDraft, training: Selection, table: Table) -> SecondPreview:
    second = choose_alike(training, table)
    check_drawable(second.dataset)
    account = (
        f"{counted(len(second.dataset.y), 'row')} to test on. The training rows do not change."
    )
    guesses = [*table.reading.guesses, *second.guesses]
    return SecondPreview(
        draft, table, account, True, guesses, second.gap_notes(), None, second.could_fill
    )


def _as_new(draft: SecondDraft, training: Selection, table: Table) -> SecondPreview:
    rows = new_rows_in(training, table, own=False)
    reasons = [f"row {rows.numbers[i]:,} ({why})" for i, why in sorted(rows.problems.items())[:7]]
    notes = [f"No answer for {first_few(reasons)}."] if reasons else []
    guesses = matching_guesses(training, table)
    return SecondPreview(
        draft, table, f"{rows.describe()}.", True, guesses, notes, None, rows.could_fill
    )

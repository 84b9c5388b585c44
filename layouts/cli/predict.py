"""`knn-playground predict`: learn from one table, and label new rows."""

from argparse import Namespace
from collections.abc import Iterator

from knn_core import Model

from ..new_rows.labelling import NewRows, labelled_header, labelled_lines, new_rows_in, wanted_cells
from ..state.errors import InputError
from ..state.settings import Settings
from ..tables.choice import Selection
from ..tables.matching import lacking_column, matching_guesses
from ..tables.options import quoted
from ..tables.reader.table import written_rows
from ..tables.writing import CSV_ENCODING
from ..training.row_order import SHUFFLED_NOTE, fit_in_order, shuffled_order
from ..ui.wording import counted
from .files import check_outputs, open_table, table_bytes, write_text
from .output import describe_file, describe_model, printable
from .settings import settings_from, with_positive_class
from .tables import read, read_options, training_rows

LISTED_PROBLEMS = 10


def predict(options: Namespace) -> tuple[str, str]:
    """The labelled rows as CSV, unless they went to a file; and an account of the work."""
    settings, path = settings_from(options), options.new or options.file
    check_outputs([options.output], [options.file, options.new])
    like = read(options.file, options) if options.new else None
    content, reading = table_bytes(path), read_options(options, second=like is not None)
    table = open_table(content, path.name, reading, like)
    first = like or table
    options.target = options.target or lacking_column(first, table)
    training = training_rows(first, options, settings)
    dataset = training.dataset
    settings = with_positive_class(settings, dataset)
    rows = new_rows_in(training, table, own=like is None)
    if not len(rows):
        raise InputError(
            f"Every row of {table.name} has a value for {quoted(dataset.target)}: "
            "name a second file with the rows to label."
        )
    model = _fitted(training, settings)
    names, written = written_rows(content, path.name, reading, like)
    text = labelled_header(rows, names, dataset.classes) + labelled_lines(
        model, rows, range(len(rows)), wanted_cells(rows, written), dataset.classes
    )
    account = [*describe_file(training), *describe_model(training, settings)]
    if shuffled_order(dataset, settings) is not None:
        account.append(f"          {SHUFFLED_NOTE}")
    if like:
        account.append(f"New rows  {table.name}: {table.reading.describe()}")
        account += (
            f"          {guess.with_flag(second=True)}"
            for guess in matching_guesses(training, table)
        )
    account += _outcome(rows)
    if options.output:
        write_text(options.output, text, CSV_ENCODING)
        account.append(f"Saved     {options.output}")
    return "" if options.output else text, "\n".join(map(printable, account))


def _fitted(training: Selection, settings: Settings) -> Model:
    if not 1 <= settings.k <= (count := len(training.dataset.y)):
        raise InputError(
            f"k is {settings.k}, but must be from 1 to {count:,}, the number of rows to train on."
        )
    try:
        return fit_in_order(training.dataset, settings)[0]
    except ValueError as error:
        raise InputError(str(error)) from None


def _outcome(rows: NewRows) -> Iterator[str]:
    answered = len(rows) - len(rows.problems)
    yield f"Labelled  {answered:,} of {len(rows):,}"
    if rows.filled:
        count = counted(int(rows.gaps.any(axis=1).sum()), "row")
        yield f"          Filled missing values in {count}: the note column names them."
    if rows.could_fill:
        yield "          To also predict rows with missing values: --fill-gaps"
    for i, why in sorted(rows.problems.items())[:LISTED_PROBLEMS]:
        yield f"          No answer for row {rows.numbers[i]}: {why}."
    if (unlisted := len(rows.problems) - LISTED_PROBLEMS) > 0:
        yield f"          The note column gives the reasons for {unlisted:,} more."

"""An evaluation's predictions as CSV."""

from ..tables.numbers import number_text
from ..tables.writing import Lines, answer_cells, csv_line
from .answers import answer_batch
from .scoring import Evaluation, in_blocks


def predictions_csv(evaluation: Evaluation) -> str:
    """Every tested row's result, in row order."""
    lines: Lines = {}
    for run in in_blocks(range(len(evaluation.plan.tested.y))):
        lines |= prediction_lines(evaluation, run)
    return "".join(lines[row] for row in sorted(lines))


def prediction_lines(evaluation: Evaluation, run: range) -> Lines:
    """Some rows' results. A run follows the folds, so its rows lie all over the file."""
    plan, settings, tested = evaluation.plan, evaluation.settings, evaluation.plan.tested
    positions = evaluation.positions(evaluation.scored, run)
    found = answer_batch(plan, settings, evaluation.scored, positions, (settings.k,))
    predicted, truth = found.predicted[0], tested.y[positions]
    if tested.is_regression:
        last, verdicts = "residual", map(number_text, truth - predicted)
    else:
        last, verdicts = "correct", map(("no", "yes").__getitem__, (truth == predicted).tolist())
    rows = tested.rows[positions].tolist()
    columns = answer_cells(tested, truth), answer_cells(tested, predicted), verdicts
    lines = dict(zip(rows, map("{},{},{},{}\r\n".format, rows, *columns), strict=True))
    return {0: csv_line(["row", tested.target, "predicted", last])} | lines

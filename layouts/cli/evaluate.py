"""`knn-playground evaluate`: options to an evaluation, run straight through."""

from argparse import Namespace
from dataclasses import replace

from ..evaluation.comparison import Comparison
from ..evaluation.leaks import find_leak
from ..evaluation.plan import plan_split
from ..evaluation.predictions_csv import predictions_csv
from ..evaluation.report import report
from ..evaluation.scoring import CHART_KS, Evaluation, prepare, run
from ..evaluation.script import sklearn_script
from ..state.errors import InputError
from ..state.split import Split
from ..tables.matching import choose_alike
from ..tables.writing import CSV_ENCODING
from ..training.rivals import KNN
from .files import check_outputs, write_text
from .output import EvaluationResult, as_json, as_text
from .settings import settings_from, with_positive_class
from .tables import read, training_rows


def evaluate(options: Namespace) -> str:
    settings = settings_from(options)
    check_outputs([options.predictions, options.script], [options.file, options.test])
    split = _split(options)
    table = read(options.file, options)
    selection = training_rows(table, options, settings, split.splitting_column)
    settings = with_positive_class(settings, selection.dataset)
    if split.grouping and (name := split.splitting_column):
        split = replace(split, group=table.column(name).name)  # it may be given by its position
    second = choose_alike(selection, read(options.test, options, table)) if options.test else None
    plan = plan_split(selection.dataset, split, table, second.dataset if second else None)
    evaluation = prepare(plan, settings, CHART_KS if options.best_k else None)
    score = report(evaluation, run(evaluation))
    compared = {}
    if options.compare:
        own = score.confusion.correct if score.confusion else score.error
        compared = {KNN: own, **Comparison(plan, settings).rival_scores()}
    leak = find_leak(selection, table, split)
    outcome = EvaluationResult(selection, second, evaluation, score, leak, compared)
    _write_outputs(options, evaluation)
    return as_json(outcome) if options.json else as_text(outcome)


def _split(options: Namespace) -> Split:
    split: Split = options.split or Split("file" if options.test else "folds")
    if options.group is not None and not split.is_random:
        raise InputError("Groups work only with --cv and --test-share: use one of them.")
    if options.group == "":
        raise InputError("--group needs a column's name or position.")
    return replace(split, seed=options.seed, group=options.group or "")


def _write_outputs(options: Namespace, evaluation: Evaluation) -> None:
    if options.predictions:
        write_text(options.predictions, predictions_csv(evaluation), CSV_ENCODING)
    if options.script:
        script = sklearn_script(evaluation.plan, evaluation.settings, compare=options.compare)
        write_text(options.script, script, "utf-8")

"""The options that say how the model measures and votes."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from knn_core.distances import METRICS

from ..state.errors import InputError
from ..state.settings import Settings
from ..tables.dataset import Dataset
from ..tables.labels import label_key
from ..tables.options import quoted


def add_model_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    usual = "default: %(default)s"
    add("-k", type=int, default=Settings.k, metavar="N", help=f"neighbors; {usual}")
    add("--weighted", action="store_true", help="weight each neighbor by 1 / distance")
    add("--balanced", action="store_true", help="divide each class's votes by its size")
    add("--metric", choices=list(METRICS), default=Settings.metric, help=f"the distance; {usual}")
    add("--p", type=float, help=f"the power for minkowski; default: {Settings.p:g}")
    add(
        "--ties",
        choices=["nearest", "lowest"],
        default=Settings.ties,
        help=f"who wins a tied vote; {usual}",
    )
    add(
        "--scale",
        choices=["standard", "minmax", "none"],
        default="standard",
        help=f"feature scaling; {usual}",
    )
    add("--components", type=int, default=0, metavar="N", help="use N principal components")
    add("--positive", default="", metavar="CLASS", help="the positive class")
    add(
        "--threshold",
        type=float,
        metavar="T",
        help="the share of the vote that the positive class needs, from 0 to 1",
    )


def settings_from(options: Namespace) -> Settings:
    if options.p is not None and options.metric != "minkowski":
        raise InputError("--p is only for the Minkowski distance: add --metric minkowski.")
    if options.threshold is not None and not options.positive:
        raise InputError("--threshold is one class's share of the vote: add --positive CLASS.")
    if not 0 <= (options.threshold or 0) <= 1:
        raise InputError("--threshold must be a share from 0 to 1, such as 0.3.")
    return Settings(
        k=options.k,
        weighted=options.weighted,
        metric=options.metric,
        p=Settings.p if options.p is None else options.p,
        ties=options.ties,
        scale=options.scale,
        balanced=options.balanced,
        components=options.components,
        positive=options.positive,
        threshold=options.threshold,
    )


def with_positive_class(settings: Settings, dataset: Dataset) -> Settings:
    """With --positive spelled as the table spells it."""
    if not settings.positive or settings.positive in dataset.classes:
        return settings
    if dataset.is_regression:
        raise InputError("--positive names a class, and this target is a number: see --task.")
    alike = [name for name in dataset.classes if label_key(name) == label_key(settings.positive)]
    if len(alike) != 1:
        raise InputError(
            f"{quoted(dataset.target)} has no class {quoted(settings.positive)}: "
            f"choose from {', '.join(map(quoted, dataset.classes))}."
        )
    return replace(settings, positive=alike[0])

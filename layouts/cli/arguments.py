"""The command's options."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import NoReturn

from ..state.errors import InputError
from ..state.split import COPIES, Split
from .settings import add_model_options
from .tables import add_table_options


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]} (see {self.prog} --help).")


def serve_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knn-playground",
        description="Start the KNN Playground page.",
        epilog="Other commands: evaluate, predict and export. Each has its own --help.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table to open")
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8050, metavar="P", help="default: %(default)s")
    return parser


def evaluate_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knn-playground evaluate",
        description="Score k-nearest neighbors on a table.",
        epilog="COL is a name or a position from 1. Rows are numbered from 1, without the header.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="CSV, TSV, text, xlsx or JSON")
    for add_group in (add_table_options, add_model_options, _add_split, _add_output):
        add_group(parser)
    return parser


def predict_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knn-playground predict",
        description="Label new rows, by k-nearest neighbors among the rows of a table.",
        epilog="COL is a name or a position from 1. Rows are numbered from 1, without the header.",
    )
    add = parser.add_argument
    add("file", type=Path, metavar="TRAIN", help="the table to learn from")
    add("new", nargs="?", type=Path, metavar="NEW", help="default: TRAIN's rows without a target")
    add("-o", "--output", type=Path, metavar="FILE", help="write the CSV here, and do not print it")
    add_table_options(parser)
    add_model_options(parser)
    return parser


def export_parser() -> ArgumentParser:
    parser = _Parser(
        prog="knn-playground export",
        description="Write KNN Playground as a static site, which needs no server.",
        epilog="It needs Node.js with npm, and the first time also the network.",
    )
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="a folder that is new, empty or an earlier export"
    )
    return parser


def _add_split(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rows to test")
    add = group.add_mutually_exclusive_group().add_argument
    add("--cv", dest="split", type=_folds, metavar="loo|N", help=f"default: {Split.folds} folds")
    add("--test", type=Path, metavar="FILE", help="a second file with the same columns")
    add("--test-rows", dest="split", type=_rows, metavar="A-B", help="rows A to B, including both")
    add(
        "--test-where",
        dest="split",
        type=_where,
        metavar="COL=VALUE",
        help="the rows that have this value",
    )
    add("--test-share", dest="split", type=_share, metavar="S", help="a random share, such as 0.25")
    add = group.add_mutually_exclusive_group().add_argument
    add(
        "--group",
        metavar="COL",
        help="never split rows with the same value, such as a patient's, between training and test",
    )
    add(
        "--group-copies",
        dest="group",
        action="store_const",
        const=COPIES,
        help="never split duplicate rows between training and test",
    )
    group.add_argument(
        "--seed", type=int, default=Split.seed, metavar="N", help="the random seed for shuffling"
    )


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON")
    add("--best-k", action="store_true", help="also print the error for each k up to 50")
    add("--compare", action="store_true", help="also score other models on the same split")
    add("--predictions", type=Path, metavar="FILE", help="write each tested row's result as CSV")
    add("--script", type=Path, metavar="FILE", help="write a scikit-learn script")


def _folds(text: str) -> Split:
    if text.lower() == "loo":
        return Split("loo")
    if not text.isdecimal():
        raise ArgumentTypeError("give loo or a number of folds")
    return Split("folds", folds=int(text))


def _rows(text: str) -> Split:
    if not (ends := re.fullmatch(r"(\d+) *[-–] *(\d+)", text)):
        raise ArgumentTypeError("give a range such as 101-150")
    return Split("rows", first=int(ends[1]), last=int(ends[2]))


def _where(text: str) -> Split:
    column, _, value = (part.strip() for part in text.partition("="))
    if not column or not value:
        raise ArgumentTypeError("give a column and a value, such as Year=2005")
    return Split("where", column=column, value=value)


def _share(text: str) -> Split:
    if not re.fullmatch(r"0?\.\d+", text):
        raise ArgumentTypeError("give a share between 0 and 1, such as 0.25")
    return Split("share", share=float(text))

"""The `knn-playground` command: serve or export the page, score a table, or label new rows."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ..state.errors import InputError
from .arguments import evaluate_parser, export_parser, predict_parser, serve_parser
from .evaluate import evaluate
from .files import check_startable
from .output import printable
from .predict import predict


def main(argv: Sequence[str] | None = None) -> None:
    """Bad input ends the process with one sentence on stderr and status 2."""
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words[:1] == ["evaluate"]:
            _show(evaluate(evaluate_parser().parse_args(words[1:])))
        elif words[:1] == ["predict"]:
            _show_rows(*predict(predict_parser().parse_intermixed_args(words[1:])))
        elif words[:1] == ["export"]:
            _export(export_parser().parse_args(words[1:]).folder)
        else:
            _serve(words)
    except InputError as error:
        print(" ".join(str(error).split()), file=sys.stderr)
        raise SystemExit(2) from None
    except BrokenPipeError:  # such as `| head`, which has read all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        raise SystemExit(130) from None


def _show(text: str) -> None:
    # A console that lacks a label's letters should still get the numbers.
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def _show_rows(csv: str, account: str) -> None:
    """A pipe or a file gets the rows alone, and in UTF-8 whatever the console uses."""
    if not csv:
        _show(account)
    elif sys.stdout.isatty():
        _show("\n".join([account, "", *map(printable, csv.splitlines())]))
    else:
        print(account, file=sys.stderr)
        sys.stdout.buffer.write(csv.encode())
        sys.stdout.buffer.flush()


def _export(folder: Path) -> None:
    from ..site.export import export

    try:
        export(folder, _show)
    except OSError as error:
        raise InputError(
            f"{error.filename or folder} cannot be written: {error.strerror}."
        ) from None


def _serve(words: list[str]) -> None:
    options = serve_parser().parse_args(words)
    if not 0 <= options.port <= 65535:
        raise InputError("The port must be a number from 0 to 65535.")
    if options.file:
        check_startable(options.file)
    from ..server import serve  # Dash takes longer to load than most evaluations take to run

    serve(options.host, options.port, options.file)

"""The files named on the command line."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..state.errors import InputError
from ..state.limits import SCENE_FILE_BYTES
from ..state.table_limits import MAX_BYTES
from ..tables.options import AUTOMATIC, AmbiguousTableError, ReadOptions, answers_to, flag
from ..tables.reader.table import Table, read_table

_SCENE_START = re.compile(r'\s*\{\s*"v"\s*:\s*\d')


@contextmanager
def naming(name: str, *, second: bool = False) -> Iterator[None]:
    """Starts a refusal with the file's name, and ends a question with the flag that answers it."""
    try:
        yield
    except AmbiguousTableError as error:
        words = "|".join(answer.word for answer in answers_to(error.option))
        advice = f"{str(error).removesuffix('.')} ({flag(error.option, second=second)} {words})."
        raise AmbiguousTableError(f"{name}: {advice}", error.option) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def table_bytes(path: Path) -> bytes:
    return _read(path, MAX_BYTES + 1)


def open_table(
    content: bytes, name: str, options: ReadOptions = AUTOMATIC, like: Table | None = None
) -> Table:
    with naming(name, second=like is not None):
        return read_table(content, name, options, like)


def _is_scene(text: str) -> bool:
    """A scene is one JSON object with a number under "v". A table in JSON may be an object too."""
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        # More objects follow in JSON lines. Anything else that starts like a scene is a cut one.
        return error.msg != "Extra data" and _SCENE_START.match(text) is not None
    except (ValueError, RecursionError):
        return False
    return isinstance(fields, dict) and isinstance(fields.get("v"), int | float)


def check_startable(path: Path) -> None:
    """The page can start with a scene file, or with a table that it may have to ask about."""
    text = _read(path, SCENE_FILE_BYTES).decode("utf-8-sig", "replace")
    if _is_scene(text):
        from ..state.documents import read_file  # pydantic, which `evaluate` can do without

        read_file(text)
        return
    with suppress(AmbiguousTableError):
        open_table(table_bytes(path), path.name)


def _read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def check_outputs(outputs: list[Path | None], inputs: list[Path | None]) -> None:
    existing = [path for path in inputs if path and path.exists()]
    for path in outputs:
        if path and path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise InputError(f"{path.name} would be text, not a workbook: end its name in .csv.")
        if path and path.exists() and any(map(path.samefile, existing)):
            raise InputError(f"Writing {path} would replace your data: choose another name.")


def write_text(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_text(text, encoding, newline="")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None

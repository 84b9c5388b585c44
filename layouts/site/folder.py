"""Writes the site to its folder. Only files that an earlier export wrote are ever replaced."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path

from ..state.errors import InputError

LISTING = ".knn-playground-files"  # what the last export wrote, one to a line


def check_folder(folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file: name a new or empty folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"You have no permission to write in {nearest}: name another folder.")
    names = {path.name for path in folder.iterdir()} if folder.is_dir() else set()
    if LISTING not in names and names - {".git"}:
        raise InputError(f"{folder} has other files in it: name a new or empty folder.")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """In the order of `files`, so a page is written only after all that it loads."""
    check_folder(folder)
    listing = folder / LISTING
    earlier = set(listing.read_text().splitlines()) if listing.is_file() else set()
    for name in files.keys() - earlier:
        if (folder / name).exists() and (folder / name).read_bytes() != files[name]:
            raise InputError(f"The site needs the name {folder / name}: move that file away.")
    folder.mkdir(parents=True, exist_ok=True)
    listing.write_text("\n".join(sorted(earlier | files.keys())))  # in case it is interrupted
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in ((folder / name).resolve() for name in earlier - files.keys()):
        if folder.resolve() in path.parents and path.is_file():
            path.unlink()
            with contextlib.suppress(OSError):  # until a folder is not empty
                for parent in path.parents:
                    parent.rmdir()
    listing.write_text("\n".join(sorted(files)))

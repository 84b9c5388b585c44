"""Our scripts, styles and icons as browsers get them, from the server or the exported site."""

import re
from pathlib import Path

# In a wheel the assets are inside the package; in a checkout, beside it.
_PACKAGE = Path(__file__).parent.parent
ASSETS = next(f for f in (_PACKAGE / "assets", _PACKAGE.parent / "assets") if f.is_dir())

# The folders of assets/modules. The styles of a later one override those of an earlier one.
FEATURES = (
    "core",
    "stage",
    "lessons",
    "tables",
    "evaluation",
    "compare",
    "sharing",
    "activities",
    "room",
    "presenting",
)
STYLES = "styles.css"
# Only a comment that starts its line: further on, the same signs can be part of a string.
_COMMENT = re.compile(rb"^ *(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)


def read_assets() -> dict[str, bytes]:
    """Each file by its path inside `assets`. The features' styles become one file."""
    files = {
        path.relative_to(ASSETS).as_posix(): _without_comments(path.read_bytes())
        for path in sorted(ASSETS.rglob("[!.]*"))
        if path.suffix in (".css", ".js", ".mjs", ".svg")
    }
    styles = [
        files.pop(name).replace(b'url("', f'url("{folder}'.encode())
        for folder in (f"modules/{feature}/" for feature in FEATURES)
        for name in list(files)
        if name.startswith(folder) and name.endswith(".css")
    ]
    return files | {STYLES: b"".join(styles)}


def _without_comments(source: bytes) -> bytes:
    """Comments are a fifth of the download. Lines keep their numbers, for error reports."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)

"""A scene as a link, a QR code and a snippet for a course page."""

import html

import segno

from ..state.scene import Scene
from ..ui.wording import listed
from .links import link_fragment
from .reach import Reach

# 137 modules a side: about the finest that a phone reads from a projector.
CODE_CHARACTERS = 1700
BACK_ROW_CHARACTERS = 520
EMBED_HEIGHT = 600
TALL_EMBED_HEIGHT = 760  # a lesson's charts go under the stage

HOLDS_DATA = "The link holds the data itself: anyone who has it can read it."
HOLDS_FILES = "The link holds {}: anyone who has it can read every row."
NAMES_FILES = "The link does not hold {}: whoever opens it needs a copy."
SAME_STEP = "The link opens this step."
DENSE_CODE = "This QR code has small details. Students far from the screen may need the link."
NO_CODE = "This {} is too large for a QR code: send the link, or the file."
NO_LINK = "This {} is too large for a link or a QR code: send the file instead."
SAME_NETWORK = "Phones must be on this computer's network, and its firewall must let them in."
NO_PHONES = {
    "computer": "Phones cannot open this link: it works only on this computer. For a QR code, "
    "share from a deployed copy, or start KNN Playground with\n--host 0.0.0.0",
    "unconnected": "Phones cannot open this link: no network address was found for this computer. "
    "For a QR code, connect it to the students' network and reload this page.",
}


def share_view(
    scene: Scene, reach: Reach, *, untouched_step: bool, with_tables: bool
) -> dict[str, object]:
    """`reach` has the page's address without a fragment."""
    fragment = "" if untouched_step else link_fragment(scene, with_tables=with_tables)
    names = listed([f"“{file.name}”" for file in scene.named_files])
    holds = (HOLDS_FILES if with_tables else NAMES_FILES).format(names) if names else HOLDS_DATA
    view = link_view(
        reach, fragment, SAME_STEP if untouched_step else holds, tall=bool(scene.lesson)
    )
    return view | {"tables": bool(names), "offerFile": bool(names or view.get("offerFile"))}


def link_view(
    reach: Reach,
    fragment: str | None,
    note: str,
    *,
    title: str = "",
    tall: bool = False,
    what: str = "scene",
) -> dict[str, object]:
    """`fragment` is None for something that is too large for a link."""
    if fragment is None:
        return {"warning": NO_LINK.format(what), "offerFile": True}
    link = f"{reach.address}#{fragment}" if fragment else reach.address
    view: dict[str, object] = {
        "link": link,
        "snippet": _snippet(link, title, TALL_EMBED_HEIGHT if tall else EMBED_HEIGHT),
        "note": f"{note} {SAME_NETWORK}" if reach.who == "network" else note,
    }
    if reach.who in NO_PHONES:
        return view | {"warning": NO_PHONES[reach.who], "onlyHere": True}
    if len(link.encode()) > CODE_CHARACTERS:
        return view | {"warning": NO_CODE.format(what), "offerFile": True}
    warning = DENSE_CODE if len(link) > BACK_ROW_CHARACTERS else None
    return view | {"code": qr_code(link), "warning": warning}


def qr_code(link: str) -> str:
    """As the address of an image."""
    return segno.make_qr(link, error="L").svg_data_uri(light="#fff", omitsize=True)


def _snippet(link: str, title: str, height: int) -> str:
    address, mark, fragment = link.partition("#")
    source = f"{address}{'&' if '?' in address else '?'}embed{mark}{fragment}"
    return (
        f'<iframe src="{html.escape(source)}" title="{html.escape(title or "KNN Playground")}" '
        f'width="100%" height="{height}" style="border: 0" allow="fullscreen"></iframe>'
    )

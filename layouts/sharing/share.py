"""A scene as a link, a QR code and a snippet for a course page."""

import html

import segno

from ..state.scene import Scene
from ..ui.wording import listed
from .handout import handout, link_fragment
from .reach import Reach

# 137 modules a side: about the finest that a phone reads from a projector.
CODE_CHARACTERS = 1700
BACK_ROW_CHARACTERS = 520
EMBED_HEIGHT = 600
LESSON_EMBED_HEIGHT = 760  # its charts go under the stage

HOLDS_DATA = "The link holds the data itself: anyone who has it can read it."
HOLDS_FILES = "The link holds {}: anyone who has it can read every row."
NAMES_FILES = "The link does not hold {}: whoever opens it needs a copy."
SAME_QUESTIONS = "Everyone who opens this link gets the same ten questions."
SAME_STEP = "The link opens this step."
DENSE_CODE = "This code is dense, so the back row may need the link instead."
NO_CODE = "This scene is too large for a QR code: send the link, or the scene file."
NO_LINK = "This scene is too large for a link or a QR code: send the scene file instead."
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
    given = handout(scene)
    changes = given.model_dump(include={"controls", "concealed", "teaching"})
    tables = bool(scene.named_files)
    # The page saves a scene file with these changes.
    view: dict[str, object] = {"changes": changes, "tables": tables, "offerFile": True}
    # The address of a quiz names its questions, and guesses are nobody else's business.
    bare = scene.teaching.quiz or untouched_step
    fragment = "" if bare else link_fragment(given, with_tables=with_tables)
    if fragment is None:
        return view | {"warning": NO_LINK}
    link = f"{reach.address}#{fragment}" if fragment else reach.address
    names = listed([f"“{file.name}”" for file in scene.named_files])
    holds = (HOLDS_FILES if with_tables else NAMES_FILES).format(names) if tables else HOLDS_DATA
    note = holds if fragment else SAME_STEP if untouched_step else SAME_QUESTIONS
    view |= {
        "link": link,
        "snippet": _snippet(link, scene),
        "note": f"{note} {SAME_NETWORK}" if reach.who == "network" else note,
    }
    if reach.who in NO_PHONES:
        return view | {"warning": NO_PHONES[reach.who], "offerFile": tables, "onlyHere": True}
    if len(link.encode()) > CODE_CHARACTERS:
        return view | {"warning": NO_CODE}
    code = segno.make_qr(link, error="L").svg_data_uri(light="#fff", omitsize=True)
    warning = DENSE_CODE if len(link) > BACK_ROW_CHARACTERS else None
    return view | {"code": code, "warning": warning, "offerFile": tables}


def _snippet(link: str, scene: Scene) -> str:
    title = scene.teaching.title or "KNN Playground"
    height = LESSON_EMBED_HEIGHT if scene.lesson else EMBED_HEIGHT
    address, mark, fragment = link.partition("#")
    source = f"{address}{'&' if '?' in address else '?'}embed{mark}{fragment}"
    return (
        f'<iframe src="{html.escape(source)}" title="{html.escape(title)}" '
        f'width="100%" height="{height}" style="border: 0" allow="fullscreen"></iframe>'
    )

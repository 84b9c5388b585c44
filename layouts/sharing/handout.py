"""The scene as students get it, and the link that carries it."""

import base64

from ..runtime import uploads
from ..state import limits
from ..state.documents import Document, write_link
from ..state.scene import Scene
from ..state.teaching import Offers
from ..training.training_set import fitting_view, training_set_of

# Well within what every browser keeps; course pages and mail may cut a link much sooner.
LINK_CHARACTERS = 60_000
# A larger table is not worth deflating, and a link that holds it might not open.
FILE_BYTES = limits.SCENE_BYTES // 4


def handout(scene: Scene) -> Scene:
    """With only the controls on offer, and the answers hidden if students are to guess first."""
    had = dict(Offers()) if scene.controls is None else scene.controls
    offers = dict(scene.teaching.offers)
    changes = {
        "controls": scene.controls if all(offers.values()) else tuple(filter(offers.get, had)),
        "concealed": scene.concealed or scene.teaching.guess_first,
        "teaching": scene.teaching.model_copy(update={"offers": Offers()}),
        "lesson": scene.lesson and scene.lesson.model_copy(update={"met": False}),
    }
    return scene.model_copy(update=changes)


def link_fragment(scene: Scene, *, with_tables: bool) -> str | None:
    """None if the scene, with its tables if they go along, is too large for a link."""
    contents = {file.hash: uploads.recall(file) for file in scene.named_files if with_tables}
    if sum(map(len, contents.values())) > FILE_BYTES:
        return None
    files = {digest: base64.b64encode(content).decode() for digest, content in contents.items()}
    fields = dict(scene)
    if not scene.queries and scene.viewport == fitting_view(training_set_of(scene).coordinates):
        fields["viewport"] = None  # opening fits the same one again
    document = Document.model_construct(**fields, files=files)
    if len(document.model_dump_json().encode()) >= limits.SCENE_BYTES:
        return None
    fragment = write_link(document)
    return fragment if len(fragment) <= LINK_CHARACTERS else None

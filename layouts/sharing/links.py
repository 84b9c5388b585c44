"""The part of a link that carries a scene."""

import base64
from collections.abc import Iterable

from ..runtime import uploads
from ..state import limits
from ..state.documents import Document, write_link
from ..state.fields import JsonModel
from ..state.scene import Scene
from ..state.sources import File
from ..training.training_set import fitting_view, training_set_of

# Well within what every browser keeps; course pages and mail may cut a link much sooner.
LINK_CHARACTERS = 60_000
# A larger table is not worth deflating, and a link that holds it might not open.
FILE_BYTES = limits.SCENE_BYTES // 4


def encoded_tables(files: Iterable[File]) -> dict[str, str] | None:
    """In base64, by hash. None if they are too large for a link."""
    contents = {file.hash: uploads.recall(file) for file in files}
    if sum(map(len, contents.values())) > FILE_BYTES:
        return None
    return {digest: base64.b64encode(content).decode() for digest, content in contents.items()}


def link_fragment(scene: Scene, *, with_tables: bool) -> str | None:
    """None if the scene, with its tables if they go along, is too large for a link."""
    files = encoded_tables(scene.named_files if with_tables else [])
    if files is None:
        return None
    fields = dict(scene)
    fields["concealed"] = scene.concealed or scene.teaching.guess_first
    fields["lesson"] = scene.lesson and scene.lesson.model_copy(update={"met": False})
    if not scene.queries and scene.viewport == fitting_view(training_set_of(scene).coordinates):
        fields["viewport"] = None  # opening fits the same one again
    document = Document.model_construct(**fields, files=files)
    return if_it_fits(document, write_link(document))


def if_it_fits(document: JsonModel, fragment: str) -> str | None:
    """The document's fragment, unless a link with it would not open."""
    opens = len(document.model_dump_json().encode()) < limits.SCENE_BYTES
    return fragment if opens and len(fragment) <= LINK_CHARACTERS else None

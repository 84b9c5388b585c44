"""Links and files: a scene or an activity, with the tables that it needs."""

import base64
import re
import zlib
from typing import Any, ClassVar

from pydantic import Field, model_validator
from pydantic_core import to_json

from . import limits
from .activity import Activity
from .errors import InputError
from .fields import JsonModel, Name, P, validated
from .scene import Scene

# Inside a text, a quote has a backslash before it, so only the key itself can match.
_ACTIVITY_KEY = re.compile(rb'[{,]\s*"knn_activity"\s*:')


class _Saved(JsonModel):
    """What a link or a file adds: its tables, and a version that this release can read."""

    version_field: ClassVar[str]
    files: dict[Name, str] = Field(default={}, max_length=limits.FILES)  # base64, by hash

    @model_validator(mode="before")
    @classmethod
    def _readable_version(cls, fields: Any) -> Any:
        version = fields.get(cls.version_field) if isinstance(fields, dict) else None
        if not isinstance(version, int):
            raise ValueError("it is not a KNN Playground scene")
        if version > cls.model_fields[cls.version_field].default:
            raise ValueError("it was saved by a newer KNN Playground, so update this one")
        return fields

    def _content(self, kind: type[P]) -> P:
        return kind.model_construct(**{name: getattr(self, name) for name in kind.model_fields})


class Document(_Saved, Scene):
    version_field = "v"

    @property
    def scene(self) -> Scene:
        return self._content(Scene)


class ActivityDocument(_Saved, Activity):
    version_field = "knn_activity"

    @property
    def activity(self) -> Activity:
        return self._content(Activity)


def read_file(text: str) -> Document | ActivityDocument:
    return _read(text.encode(), "This file")


def read_link(fragment: str) -> Document | ActivityDocument:
    """The part of an address after "#": the document, deflated, in URL-safe base64."""
    if len(fragment) > limits.LINK_CHARACTERS:
        raise InputError("This link is too long to open: ask for the scene as a file.")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(base64.urlsafe_b64decode(fragment + "=="), limits.SCENE_BYTES)
    except (ValueError, zlib.error):
        text = b""
    if len(text) == limits.SCENE_BYTES:
        raise InputError("This link has too much data to open: ask for the scene as a file.")
    if not inflater.eof:
        raise InputError("This link is damaged or incomplete: ask for it again.")
    return _read(text, "This link")


def write_link(scene: Scene) -> str:
    """The shortest fragment that opens the scene: it leaves out whatever is at its default."""
    return _packed({"v": scene.v, **short_fields(scene)})


def write_activity_link(activity: Activity) -> str:
    fields = activity.model_dump(mode="json", exclude_defaults=True)
    for written, step in zip(fields["steps"], activity.steps, strict=True):
        written["scene"] = short_fields(step.scene)
    return _packed({"knn_activity": activity.knn_activity, **fields})


def short_fields(scene: Scene) -> dict[str, Any]:
    """The scene without its defaults. A field that a later release adds does not change it."""
    fields = scene.model_dump(mode="json", exclude_defaults=True)
    if "data" in fields:
        fields["data"]["kind"] = scene.data.kind
    return fields


def _packed(fields: dict[str, Any]) -> str:
    return base64.urlsafe_b64encode(zlib.compress(to_json(fields), 9)).decode().rstrip("=")


def _read(text: bytes, what: str) -> Document | ActivityDocument:
    if _ACTIVITY_KEY.search(text):
        return validated(ActivityDocument, text, what)
    return validated(Document, text, what)

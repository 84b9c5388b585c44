"""What the page sends with a scene."""

from typing import Annotated, Any

from pydantic import Field

from . import limits
from .fields import Coordinate, JsonModel, Name
from .scene import Box, Scene
from .sources import File

Pixels = Annotated[float, Field(ge=1, le=20_000)]


class Frame(Box):
    """What is in view, and its size on the screen."""

    width: Pixels
    height: Pixels
    density: float = Field(default=1, ge=0.1, le=20)  # device pixels in one CSS pixel


class SceneRequest(JsonModel):
    scene: Scene
    frame: Frame | None = None
    # Tables in base64 by their hash, sent only after a worker has said that it lacks them.
    files: dict[Name, str] = Field(default={}, max_length=limits.FILES)
    visitor: Name = ""  # see runtime/uploads.py

    @property
    def files_read(self) -> list[File | None]:
        """The files that the answer may read. Their size decides how the request is queued."""
        return [getattr(self.scene.data, "file", None)]


class HeldKeys(JsonModel):
    """The keys of what the page already holds, and need not be sent again."""

    data: Name | None = None
    map: Name | None = None


class ViewRequest(SceneRequest):
    moving: bool = False
    have: HeldKeys = HeldKeys()
    in_activity: bool = False


class Location(JsonModel):
    x: Coordinate
    y: Coordinate


class PreviewRequest(SceneRequest):
    at: Location


class PanelRequest(SceneRequest):
    ui: dict[str, Any] = Field(default={})  # the unsaved state that the panel watches
    memo: Any = None  # what the panel's last reply asked to be handed back; untrusted

    @property
    def files_read(self) -> list[File | None]:
        return [*self.scene.named_files]

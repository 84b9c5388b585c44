"""A second file in the preview, before it joins the scene: a test file, or rows to label."""

from typing import Literal

from ..state.fields import JsonModel, Name
from ..state.requests import SceneRequest
from ..state.sources import File


class SecondDraft(JsonModel):
    role: Literal["test", "new"]
    file: File
    sheets: tuple[Name, ...] = ()  # once known, so that an unreadable sheet is no dead end
    fill_gaps: bool = False  # whether to start filling gaps, in the training rows too


class SecondDraftRequest(SceneRequest):
    draft: SecondDraft

    @property
    def files_read(self) -> list[File | None]:
        return [*super().files_read, self.draft.file]

"""A table in the preview: what the visitor has chosen so far, before it replaces the scene."""

from typing import Literal

from pydantic import Field

from ..state.fields import JsonModel, Name, Position
from ..state.requests import SceneRequest
from ..state.sources import ColumnName, File
from ..state.table_limits import MAX_COLUMNS


class Draft(JsonModel):
    """Whatever is missing takes its safe default."""

    name: Name = ""  # of a bundled table
    file: File | None = None
    sheets: tuple[Name, ...] = ()  # once known, so that an unreadable sheet is no dead end
    target: ColumnName | None = None
    task: Literal["classify", "regress"] | None = None
    ticks: dict[Position, bool] = Field(default={}, max_length=MAX_COLUMNS)  # the features
    fill_gaps: bool = False


class DraftRequest(SceneRequest):
    draft: Draft

    @property
    def files_read(self) -> list[File | None]:
        return [self.draft.file]

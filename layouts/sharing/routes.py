"""Sharing a scene as a link, and downloading its files."""

from collections.abc import Callable
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field

from ..runtime.cache import fingerprint
from ..runtime.routes import Route
from ..runtime.slices import TimeSlice
from ..state.errors import InputError
from ..state.fields import Position
from ..state.requests import SceneRequest
from .captions import FigureKind, caption_of
from .downloads import DownloadKind, download_of
from .reach import widest_reach
from .share import share_view

DOWNLOAD_SECONDS = 0.15


def _can_be_split(address: str) -> str:
    try:
        urlsplit(address)
    except ValueError:
        raise ValueError("its address is not that of a web page") from None
    return address


PageAddress = Annotated[
    str, Field(max_length=1000, pattern=r"^https?://[!-~]+$"), AfterValidator(_can_be_split)
]


class ShareRequest(SceneRequest):
    address: PageAddress
    untouched_step: bool = False  # of a lesson, so that the address alone opens it
    with_tables: bool = False


def share_route(network_hosts: Callable[[], list[str] | None]) -> Route[ShareRequest]:
    """`network_hosts` lists the server's addresses on its network, if the visitor may know them."""

    def share(request: ShareRequest) -> dict[str, object]:
        options = {"untouched_step": request.untouched_step, "with_tables": request.with_tables}
        return share_view(request.scene, widest_reach(request.address, network_hosts()), **options)

    return Route("share", ShareRequest, share)


class DownloadRequest(SceneRequest):
    kind: DownloadKind
    done: Position  # rows that the page has already


def _download(request: DownloadRequest) -> dict[str, object]:
    download, done = download_of(request.kind, request.scene), request.done
    if done >= download.rows:
        raise InputError("The file has no such part: download it again.")
    lines: dict[int, str] = {}
    job = fingerprint(request.kind, request.scene)
    for run in TimeSlice(DOWNLOAD_SECONDS).runs(job, range(done, download.rows)):
        lines |= download.write(run)
        done = run.stop
    return {"lines": lines, "done": done, "rows": download.rows}


class CaptionRequest(SceneRequest):
    kind: FigureKind


ROUTES: list[Route[Any]] = [
    Route("download", DownloadRequest, _download),
    Route("caption", CaptionRequest, lambda r: {"caption": caption_of(r.kind, r.scene)}),
]

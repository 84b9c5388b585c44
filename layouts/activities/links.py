"""An activity as a link: for students, or with its keys for the teacher."""

from collections.abc import Callable

from ..runtime.routes import Route
from ..sharing.links import encoded_tables, if_it_fits
from ..sharing.reach import widest_reach
from ..sharing.routes import PageAddress
from ..sharing.share import link_view
from ..state.documents import ActivityDocument, write_activity_link
from ..ui.wording import listed
from .routes import ActivityRequest, ready
from .steps import student_copy

FOR_STUDENTS = "This link is for students. It does not hold your answer key."
OWN = "This link is for you: it holds your answer key. Keep it to edit the activity, or to mark it."
BUILT_IN = "Everyone who opens this link gets the same steps."


class ActivityShareRequest(ActivityRequest):
    address: PageAddress
    built_in: bool = False  # so that the address alone opens it
    with_keys: bool = False


def activity_share_route(
    network_hosts: Callable[[], list[str] | None],
) -> Route[ActivityShareRequest]:
    def share(request: ActivityShareRequest) -> dict[str, object]:
        reach, activity = widest_reach(request.address, network_hosts()), request.activity
        fragment, note = ("", BUILT_IN) if request.built_in else _fragment(request)
        view = link_view(reach, fragment, note, title=activity.title, tall=True, what="activity")
        if request.with_keys:  # a code on the projector would give the keys away
            return (
                view
                | {"code": None, "snippet": None, "warning": None, "offerFile": True}
                | ({} if fragment else {"warning": view["warning"]})
            )
        return view | {"offerFile": not request.built_in}

    return Route("share-activity", ActivityShareRequest, share)


def _fragment(request: ActivityShareRequest) -> tuple[str | None, str]:
    activity = request.activity if request.with_keys else student_copy(ready(request.activity))
    note = OWN if request.with_keys else FOR_STUDENTS
    if names := [*dict.fromkeys(f"“{file.name}”" for file in activity.named_files)]:
        note += f" It holds {listed(names)}: anyone who has it can read every row."
    files = encoded_tables(activity.named_files)
    if files is None:
        return None, note
    document = ActivityDocument.model_construct(**dict(activity), files=files)
    return if_it_fits(document, write_activity_link(document)), note

"""What the page of a built-in activity starts with."""

from typing import Any

from .built_in import built_in


def activity_start(path: str) -> dict[str, Any] | None:
    """All its steps come with the page, so that turning them needs no network."""
    activity = built_in(path)
    if activity is None:
        return None
    first = activity["steps"][0]
    scene = first["opening"] or first["written"].scene
    if first["still"]:  # as the player will make it
        scene = scene.model_copy(update={"concealed": True, "controls": ()})
    title = activity["about"]["title"]
    return {"page": "playground", "title": title, "scene": scene, "activity": activity}

"""What the parts of a scene are built from, and how a faulty one is reported."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from . import limits
from .errors import InputError

Coordinate = Annotated[float, Field(gt=-limits.COORDINATE, lt=limits.COORDINATE)]
Name = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]
Position = Annotated[int, Field(ge=0, le=10**7)]  # counted from 0
_COUNTED = {
    "points": "drawn points",
    "queries": "clicked points",
    "values": "features",
    "classes": "classes",
    "steps": "steps",
    "choices": "choices",
    "strokes": "strokes, or points in a stroke",
}


class JsonModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


P = TypeVar("P", bound=JsonModel)


def validated(kind: type[P], text: str | bytes, what: str) -> P:
    """Read JSON from outside. `what` names it in the sentence that reports the first fault."""
    # A large body is fine if it is a table in one string; as "0,0,0," it would parse to gigabytes.
    if len(text) > limits.JSON_VALUES and _values_in(text) > limits.JSON_VALUES:
        raise InputError(f"{what} has too much data to open.")
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors(include_input=False, include_url=False)[0]
        raise InputError(f"{what} {_in_plain_words(fault)}.") from None


def _in_plain_words(fault: ErrorDetails) -> str:
    kind, bounds = fault["type"], fault.get("ctx", {})
    path = [str(part)[:40] for part in fault["loc"] if not isinstance(part, int)]
    if kind == "json_invalid":
        return "is damaged or incomplete"
    if kind == "value_error":
        reason = str(bounds["error"]).rstrip(".")[:200]
        return f"cannot be used: {reason[:1].lower()}{reason[1:]}"
    place = f"“{path[-1]}”" if path else "its start"
    if kind == "too_long":
        things = next((_COUNTED[part] for part in reversed(path) if part in _COUNTED), None)
        return f"is over the limit of {bounds['max_length']:,} {things or f'items in {place}'}"
    if kind == "string_too_long":
        return f"has a text of more than {bounds['max_length']:,} letters in {place}"
    if bound := bounds.keys() & {"lt", "le", "gt", "ge"}:
        limit, side = bounds[bound.pop()], "most" if kind.startswith("less") else "least"
        if abs(limit) == limits.COORDINATE:
            return "has a number that is too large to draw"
        return f"needs a number of at {side} {limit - (kind == 'less_than'):,} for {place}"
    if kind == "extra_forbidden":
        return f"has a part that this version of KNN Playground does not know: {place}"
    return f"is damaged at {place}"


def _values_in(text: str | bytes) -> int:
    if isinstance(text, str):
        return sum(map(text.count, ",[{"))
    return sum(map(text.count, b",[{"))

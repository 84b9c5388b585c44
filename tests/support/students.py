"""A student with a scene of their own: what their page would send, and whether a reply is right."""

import base64
import io
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from pydantic_core import to_json
from sklearn.neighbors import KNeighborsClassifier

from knn_core import cell_centers
from knn_core.generators import generate
from layouts.ui.theme import class_color

POINTS = 200
NOISE = 0.3
SHAPES = ("moons", "blobs", "circles", "xor")
LAPTOP_STAGE = (900, 560)
CHECKED_CELLS = 30

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Student:
    number: int
    X: Floats
    y: NDArray[Any]
    edited: bool  # so the points travel with every request
    clicks: tuple[tuple[float, float], ...] = ()
    stage: tuple[int, int] = LAPTOP_STAGE

    @property
    def k(self) -> int:
        return (3, 5, 7, 9, 15)[self.number % 5]  # odd, so that no tie rule is needed

    @property
    def weighted(self) -> bool:
        return self.number % 3 == 0

    def clicking(self, random: np.random.Generator) -> "Student":
        x, y = random.uniform(self.X.min(axis=0), self.X.max(axis=0)).tolist()
        return replace(self, clicks=(*self.clicks, (round(x, 5), round(y, 5))))

    def dragging(self, step: int) -> "Student":
        """With the first point a step further round a circle."""
        X = self.X.copy()
        X[0] = round(2 * math.cos(step / 20), 5), round(2 * math.sin(step / 20), 5)
        return replace(self, X=X, edited=True)

    def request(self, have: dict[str, str], *, moving: bool = False) -> bytes:
        """The body for api/view."""
        width, height = self.stage
        box = {"x": (-4.5 * width / height, 4.5 * width / height), "y": (-4.5, 4.5)}
        x, y = self.X.T.tolist() if self.edited else ([], [])
        scene = {
            "v": 1,
            "data": {"kind": "generated", **_recipe(self.number)},
            "points": {"x": x, "y": y, "label": self.y.tolist()} if self.edited else None,
            "queries": [{"x": x, "y": y} for x, y in self.clicks],
            "selected": {"query": len(self.clicks) - 1} if self.clicks else None,
            "model": {"k": self.k, "weighted": self.weighted},
            "viewport": box,
        }
        frame = box | {"width": width, "height": height}
        return to_json({"scene": scene, "frame": frame, "have": have, "moving": moving})

    def is_answered_by(self, view: dict[str, Any]) -> bool:
        """Every click in order, and a sample of any map's cells, against scikit-learn."""
        weights = "distance" if self.weighted else "uniform"
        model = KNeighborsClassifier(self.k, weights=weights).fit(self.X, self.y)
        labels = model.predict(self.clicks).tolist() if self.clicks else []
        expected = [(*click, label) for click, label in zip(self.clicks, labels, strict=True)]
        answers = [
            answer and (answer["x"], answer["y"], answer["label"]) for answer in view["answers"]
        ]
        return answers == expected and (not view.get("map") or _agrees(view["map"], model))


def enrolled(number: int) -> Student:
    """Every other student has already edited their points."""
    X, y = generate(**_recipe(number))
    return Student(number, X, y, edited=number % 2 == 1)


def keys_of(view: dict[str, Any]) -> dict[str, str]:
    """What the page now holds, and tells the server not to send again."""
    return {part: view[part]["key"] for part in ("data", "map") if view.get(part)}


def map_picture(regions: dict[str, Any]) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(regions["image"])))


def _recipe(number: int) -> dict[str, Any]:
    name = SHAPES[number // 2 % len(SHAPES)]
    return {"name": name, "size": POINTS, "noise": NOISE, "classes": 2, "seed": number}


def _agrees(regions: dict[str, Any], model: KNeighborsClassifier) -> bool:
    colors = np.asarray(map_picture(regions).convert("RGBA"))[::-1, :, :3]
    height, width, _ = colors.shape
    rows, cols = np.random.default_rng(0).integers((height, width), size=(CHECKED_CELLS, 2)).T
    coordinates = cell_centers(regions["x"], width)[cols], cell_centers(regions["y"], height)[rows]
    expected = [
        ImageColor.getrgb(class_color(c)) for c in model.predict(np.column_stack(coordinates))
    ]
    return np.array_equal(colors[rows, cols], expected)

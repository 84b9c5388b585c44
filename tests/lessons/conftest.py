"""Open a step as the page would, with every experiment finished."""

import math

import pytest

from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.kit import Look, changed
from knn_playground.lessons.kit.look import ExperimentProgress
from knn_playground.lessons.kit.visit import visit
from knn_playground.lessons.panels.step import goal, prose
from knn_playground.runtime.slices import TimeSlice


def leaves(node):
    """The symbols and numbers of a formula."""
    return [node] if isinstance(node, str) else [x for child in node[2:] for x in leaves(child)]


def plain(part):
    """The text of some components, without their markup and closed definitions."""
    if getattr(part, "hidden", False):
        return ""
    if hasattr(part, "node"):
        return " ".join(leaves(part.node))
    if isinstance(part, list):
        return "".join(map(plain, part))
    return part if isinstance(part, str) else plain(getattr(part, "children", None) or "")


class Opened:
    def __init__(self, slug, number, changes=None):
        self.lesson, self.number = BY_SLUG[slug], number
        scene = changed(self.lesson.opening(number), changes or {})
        self.visit = visit(self.lesson, scene, ExperimentProgress(time=TimeSlice(math.inf)))
        self.look = Look(changed(scene, self.visit.changes))
        self.shown = self.visit.shown
        self.facts, self.charts = self.shown.facts, self.shown.charts

    @property
    def data(self):
        """The training rows and their labels."""
        return self.look.workspace.dataset.X, self.look.workspace.labels

    @property
    def prose(self):
        return plain(prose(self.visit))

    @property
    def goal(self):
        """The goal's words as they are printed, with any hint."""
        return plain(goal(self.visit))

    def solved(self):
        return Opened(self.lesson.slug, self.number, self.visit.solution)


@pytest.fixture
def opened():
    return Opened

"""A learner's table goes with them between the steps that take any data."""

import pytest

from knn_playground.lessons import BY_SLUG
from knn_playground.lessons.own_table import TurnRequest, carry_table
from knn_playground.state.sources import File, Tabular

OWN = Tabular(file=File(hash="0" * 64, name="bolts.csv"))


@pytest.mark.parametrize(
    ("left", "reached", "own", "worked", "carried"),
    [
        (4, 5, True, False, True),
        (4, 5, True, True, True),
        (5, 4, True, False, True),
        (5, 4, True, True, False),
        (4, 5, False, False, False),
        (4, 3, True, False, False),
    ],
)
def test_when_a_table_is_carried(left, reached, own, worked, carried):
    opening = BY_SLUG["dimensions"].opening
    before = opening(left).model_copy(update={"data": OWN} if own else {})
    reply = carry_table(TurnRequest(scene=opening(reached), before=before, worked=worked))
    assert reply["changes"].get("data") == (OWN if carried else None)

import numpy as np
import pytest

from knn_core import cell_centers
from knn_playground.stage.boundary import boundary_marks
from knn_playground.stage.regions import Regions
from knn_playground.state.requests import Frame

FRAME = Frame(x=(-4, 4), y=(10, 16), width=800, height=600)


def lines_of(class_ids):
    return boundary_marks(Regions(class_ids.shape, class_ids=class_ids.astype(np.uint8)), FRAME)


@pytest.mark.parametrize("cell_pixels", [1, 2, 8])
def test_a_disc_gets_a_strong_line_on_its_circle_however_coarse_the_map(cell_pixels):
    rows, cols = 600 // cell_pixels, 800 // cell_pixels
    x, y = np.meshgrid(cell_centers(FRAME.x, cols), cell_centers(FRAME.y, rows))
    (mark,) = lines_of(np.hypot(x - 1, y - 13) < 2)
    line = np.array([mark["x"], mark["y"]], float).T[:-1]
    assert mark["width"] == 2 and np.array_equal(line[0], line[-1])
    assert np.hypot(*(line - [1, 13]).T) == pytest.approx(2, abs=0.007 * cell_pixels)
    # A staircase would be 27% longer.
    assert np.hypot(*np.diff(line, axis=0).T).sum() == pytest.approx(4 * np.pi, rel=0.02)


def test_a_noisy_map_gets_a_thinner_line_and_speckle_gets_none():
    def speckled(side):
        blocks = np.random.default_rng(0).integers(0, 2, (600 // side, 800 // side))
        return lines_of(np.kron(blocks, np.ones((side, side))))

    assert speckled(100)[0]["width"] == 2
    assert 0.35 < speckled(20)[0]["width"] < 0.6
    assert speckled(4) == lines_of(np.zeros((6, 8))) == []

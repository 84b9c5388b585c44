"""The smallest case in which weighting changes the answer."""

from ..state.scene import Box, Points, Query, Scene
from ..state.selected import Selected
from ..state.settings import Settings
from ..state.sources import Drawn

RED, BLUE = 0, 1

# Blue at distances 2 and 500, red at 3 and 4.
WORKED_EXAMPLE = Scene(
    data=Drawn(),
    points=Points(x=(-2, 0, 2.4, 500), y=(0, 3, -3.2, 0), label=(BLUE, RED, RED, BLUE)),
    queries=(Query(x=0, y=0),),
    selected=Selected(query=0),
    model=Settings(k=4),
    distances=True,
    viewport=Box(x=(-6, 8), y=(-4.5, 4.5)),
)

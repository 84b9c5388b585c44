"""The classifier and the regressor, measuring along the training rows' principal components."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from knn_core._column_names import Names
from knn_core.arrays import Floats
from knn_core.checks import check_count
from knn_core.model import KNNClassifier, KNNRegressor, NeighborModel
from knn_core.pca import fit_reduction
from knn_core.scaling import Scaler, fit_scaler


@dataclass(eq=False, repr=False)
class OnComponents(NeighborModel):
    """Scales, then keeps the first components. Both steps learn from the training rows only."""

    components: int = 2

    def _fit_scaler(self, rows: Floats, names: Names) -> Scaler:
        count = check_count("components", self.components)
        if count > rows.shape[1]:
            raise ValueError(
                f"components is {count}, but X has {rows.shape[1]} feature(s): lower components."
            )
        self.reduction_ = fit_reduction(self.scale, rows, count)
        return fit_scaler(None, np.empty((0, self.components)))  # components are not scaled again

    def _measured(self, rows: Floats) -> Floats:
        return self.reduction_.transform(rows)

    def reduce(self, Q: ArrayLike) -> Floats:
        """(queries, features) in data units to (queries, components)."""
        return self._checked_queries(Q)


@dataclass(eq=False, repr=False)
class PCAClassifier(OnComponents, KNNClassifier):
    pass


@dataclass(eq=False, repr=False)
class PCARegressor(OnComponents, KNNRegressor):
    _scores_poorly = True  # of its 10 unrelated features, 2 components miss the one that matters

"""What scikit-learn asks of an estimator, without importing it.

Its classes are taken from the modules that the caller has already loaded. A caller who has not
loaded scikit-learn cannot be catching its errors or reading its tags.
"""

import inspect
import sys
import warnings
from typing import Any, Self

from knn_core.checks import check_choice


class NotFittedError(ValueError, AttributeError):
    """A model was asked for an answer before `fit`."""


class ScikitLearnProtocol:
    """Lets pipelines and searches copy a model, change its settings and ask what kind it is."""

    _scores_poorly = False  # R squared is below 0.5 on scikit-learn's test data, by default

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings by name. None of them holds a model, so `deep` changes nothing."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change settings by name. Their values are checked when they are used."""
        for name in settings:
            check_choice(f"A setting of {type(self).__name__}", name, self.get_params())
        vars(self).update(settings)
        return self

    def __repr__(self) -> str:
        """One line, with the settings that differ from their defaults."""
        defaults = inspect.signature(type(self)).parameters
        changed = (
            f"{name}={getattr(value, '__name__', repr(value))}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    @property
    def _estimator_type(self) -> str:
        return "classifier" if hasattr(self, "predict_proba") else "regressor"

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]
        tags = utils.Tags(self._estimator_type, utils.TargetTags(required=True))
        if self._estimator_type == "classifier":
            tags.classifier_tags = utils.ClassifierTags()
        else:
            tags.regressor_tags = utils.RegressorTags(poor_score=self._scores_poorly)
        return tags

    def get_metadata_routing(self) -> Any:
        """With routing turned on, a pipeline scores only if its model knows of `sample_weight`."""
        request = sys.modules["sklearn.utils.metadata_routing"].MetadataRequest(type(self).__name__)
        request.score.add_request(param="sample_weight", alias=None)  # real weights are refused
        return request


def not_fitted() -> Exception:
    """The error for a model without training rows."""
    kind: type[Exception] = getattr(_exceptions(), "NotFittedError", NotFittedError)
    return kind("The model has no training rows yet: call fit(X, y) first.")


def warn_of_column(y: Any) -> None:
    """scikit-learn expects this warning, in these first words, for a y shaped (rows, 1)."""
    if len(getattr(y, "shape", ())) == 2 and _exceptions():
        warnings.warn(
            "A column-vector y was passed when a 1d array was expected, so its one column is "
            "used: pass that column itself to stop this warning.",
            _exceptions().DataConversionWarning,
            stacklevel=4,
        )


def _exceptions() -> Any:
    return sys.modules.get("sklearn.exceptions")

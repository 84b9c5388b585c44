"""Turn a student's function, class or object into one function of (X, y, queries, k)."""

import inspect
import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache
from numbers import Integral
from typing import Any

Knn = Callable[[Any, Any, Any, int], Any]

_NAME_FOR_K = re.compile(r"_*(k|k_\w+|\w*neighbou?rs?)", re.IGNORECASE)


class CannotCall(Exception):
    """Its message tells the student what to change."""


def as_function(knn: Any) -> Knn:
    if hasattr(knn, "fit") and hasattr(knn, "predict"):
        return _from_model(knn)
    if inspect.isclass(knn) or not callable(knn):
        raise CannotCall(
            "Pass the function itself to check, as in check(my_knn), or a class with the methods "
            "fit and predict."
        )
    signature = inspect.signature(knn)
    name = _name_for_k(n for n, p in signature.parameters.items() if p.kind != p.POSITIONAL_ONLY)

    def call(X: Any, y: Any, queries: Any, k: int) -> Any:
        return knn(X, y, queries, **{name: k}) if name else knn(X, y, queries, k)

    message = (
        "Your function must take (X_train, y_train, X_query, k), in this order, but it takes "
        f"({', '.join(signature.parameters)})."
    )
    try:
        signature.bind(0, 0, 0, **{name: 0}) if name else signature.bind(0, 0, 0, 0)
    except TypeError:
        raise CannotCall(message) from None
    if [parameter[0].lower() for parameter in signature.parameters][1:3] == ["x", "y"]:
        raise CannotCall(message)
    return call


def _from_model(model: Any) -> Knn:
    in_fit, in_predict = (
        _name_for_k(inspect.signature(method).parameters) for method in (model.fit, model.predict)
    )
    is_class = inspect.isclass(model)
    if is_class:
        names = list(inspect.signature(model).parameters)
    else:
        names = [name for name, value in getattr(model, "__dict__", {}).items() if _is_whole(value)]
    name = _name_for_k(names)
    if not (name or in_fit or in_predict):
        if not names or (len(names) > 1 and not is_class):
            raise CannotCall("Your model needs a setting called k or n_neighbors.")
        name = names[0]

    @cache  # the same model is fitted again and again, as it would be in a notebook
    def model_with(k: int) -> Any:
        if is_class:
            return model(**_keyword(name, k))
        copy = deepcopy(model)
        vars(copy).update(_keyword(name, k))
        return copy

    def call(X: Any, y: Any, queries: Any, k: int) -> Any:
        model_with(k).fit(X, y, **_keyword(in_fit, k))
        return model_with(k).predict(queries, **_keyword(in_predict, k))

    return call


def _name_for_k(names: Iterable[str]) -> str | None:
    return next(filter(_NAME_FOR_K.fullmatch, names), None)


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _keyword(name: str | None, k: int) -> dict[str, int]:
    return {name: k} if name else {}

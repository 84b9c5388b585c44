"""Every bundled table by name: the small ones, and the digits with their 64 features."""

from knn_core.datasets import DATASETS, BundledTable, DataCredit, load
from knn_core.digits import DIGITS_SOURCE, load_digits

TABLES: dict[str, DataCredit] = {**DATASETS, "digits": DIGITS_SOURCE}


def load_table(name: str) -> BundledTable:
    """One of TABLES."""
    return load_digits() if name == "digits" else load(name)

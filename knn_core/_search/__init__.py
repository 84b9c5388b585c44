"""Quick ways to the answer of `neighbors.plain_search`. Import them from here only."""

from knn_core._search.copies import first_copies
from knn_core._search.donors import possible_donors
from knn_core._search.every_k import winners_by_k
from knn_core._search.leave_one_out import nearest_others, nearest_rescaled_others
from knn_core._search.search import Search
from knn_core._search.sorting import smallest

__all__ = [
    "Search",
    "first_copies",
    "nearest_others",
    "nearest_rescaled_others",
    "possible_donors",
    "smallest",
    "winners_by_k",
]

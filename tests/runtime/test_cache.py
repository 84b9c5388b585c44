"""What the cache lets go of."""

from knn_playground.runtime import cache


def keep(name):
    return cache.get_or_compute(name, object, lambda _: cache.BUDGET_BYTES // 5)


def test_work_on_a_large_table_drops_old_entries_only_when_it_computes():
    cache.entries.clear()
    for name in "abcd":
        keep(name)
    with cache.leaving_room():
        keep("a")
        assert set(cache.entries) == set("abcd")
        keep("e")
    assert set(cache.entries) == set("dae")
    keep("f")
    assert set(cache.entries) == set("daef")

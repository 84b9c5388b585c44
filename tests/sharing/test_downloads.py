"""Downloads, which come a few rows at a time."""

from tests.support.sample_tables import FEATURES, mixed_table
from tests.support.table_calls import downloaded_table, table_scene


def test_data_in_many_pieces_reads_back_whole(client, thin_slices):
    table = mixed_table()
    assert downloaded_table(client, table_scene(client, table), "data").equals(
        table[[*FEATURES, "class"]]
    )

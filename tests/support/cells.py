"""A table's cells, for comparing with what a file held."""


def first_rows(table, count=5):
    return [table.cells(row) for row in range(min(count, table.n_rows))]

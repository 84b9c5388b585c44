"""A table of any size, for tests and benchmarks."""

import numpy as np


def random_csv(rows: int, features: int, classes: int = 3, digits: int = 3) -> bytes:
    random = np.random.RandomState(rows)
    labels = random.randint(classes, size=rows)
    X = random.normal(size=(rows, features)) + random.uniform(4, 6, (classes, features))[labels]
    line = ",".join([f"%.{digits}f"] * features) + ",c%d\n"
    header = "".join(f"f{i}," for i in range(features)) + "class\n"
    body = "".join(line % (*row, label) for row, label in zip(X.tolist(), labels, strict=True))
    return (header + body).encode()

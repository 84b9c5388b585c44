"""KNN beside other models: four maps in a drag, and the command against a scikit-learn script."""

import tempfile
from functools import partial
from pathlib import Path

from tests.support.servers import deployed
from tests.support.visitor import chromium

from .page import frames_a_second, ours
from .tables import COMMAND, SCIKIT_LEARN_START, python, sample, side_by_side
from .timing import table_head, table_row

SCIKIT_LEARN = f"""{SCIKIT_LEARN_START}
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

for model in (
    make_pipeline(StandardScaler(), KNeighborsClassifier(5)),
    make_pipeline(StandardScaler(), LogisticRegression(C=1e15)),
    QuadraticDiscriminantAnalysis(),
    DecisionTreeClassifier(max_depth=4),
):
    print((cross_val_predict(model, X, y, cv=folds) == y).sum())
"""
# The four maps are painted together, so the last one's new regions count the frames.
WATCH_SMALL_MAPS = """() => {
  delete document.querySelector("#stage canvas").getContext("2d").drawImage;
  const pen = [...document.querySelectorAll("#compared canvas")].at(-1).getContext("2d");
  const [draw, seen] = [pen.drawImage, new WeakSet()];
  pen.drawImage = (image, ...rest) => {
    if (image instanceof ImageBitmap && !seen.has(image)) log.maps++;
    seen.add(image);
    draw.call(pen, image, ...rest);
  };
}"""


def drag_rate() -> float:
    with chromium() as browser, deployed() as server:
        visitor = ours(browser, server.url, 200).press("Evaluate", "Compare", "Drag points")
        visitor.page.evaluate(WATCH_SMALL_MAPS)
        points = visitor.read("view.data.points")
        return frames_a_second(visitor.page, visitor.pixel(points["x"][0], points["y"][0]), 120)


def main() -> None:
    print(table_head("Measure", "Result"))
    print(table_row(["Four maps of 200 points in a drag", f"{drag_rate():.0f} frames/s"]))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, features in ((1_000, 2), (10_000, 2), (10_000, 8), (10_000, 30)):
            sample(rows, features).to_csv(path, index=False)
            command = partial(python, COMMAND, "evaluate", path, "--compare")
            timing = side_by_side(command, partial(python, SCIKIT_LEARN, path), repeats=3)
            print(table_row([f"evaluate --compare, {rows:,} x {features}", timing]))


if __name__ == "__main__":
    main()

"""The lab notebook in a real kernel: as a student gets it, and with the guide's solutions."""

import ast
import re

import nbformat
from nbclient import NotebookClient

from tests.support.servers import ROOT

SECTION = (ROOT / "docs/teaching.md").read_text(encoding="utf-8").partition("## The Python lab")[2]
SOLUTIONS, PRINTED = re.findall(r"```\w+\n(.*?)```", SECTION, re.DOTALL)


def test_the_lab_runs_unsolved_and_passes_with_the_guides_solutions():
    lab, again = (nbformat.read(ROOT / "docs/lab.ipynb", 4) for _ in range(2))
    assert not any(cell.get("outputs") for cell in lab.cells)
    exercises = [cell for cell in again.cells if cell.metadata.get("tags")]
    for cell, solution in zip(exercises, ast.parse(SOLUTIONS).body, strict=True):
        assert f"def {solution.name}(" in cell.source
        cell.source += f"\n{ast.unparse(solution)}"
    for cell in again.cells:
        cell.id += "-solved"
        if cell.source.startswith("check("):
            cell.source = f"assert {cell.source}.passed"
    lab.cells += again.cells
    NotebookClient(lab, timeout=120).execute()  # raises if any cell does
    outputs = [output for cell in again.cells for output in cell.get("outputs", ())]
    assert "".join(output.get("text", "") for output in outputs).endswith(PRINTED)
    assert sum("<iframe" in str(output.get("data")) for output in outputs) == 1

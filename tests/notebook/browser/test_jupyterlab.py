"""`show`, `plot` and `check` in a real JupyterLab."""

import re
import sys
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from tests.support.servers import free_port, running

CELLS = [
    "import pandas as pd\nfrom knn_playground import plot, show\n"
    "frame = pd.DataFrame({'u': [0, 1, 2, 7, 8, 9], 'v': [0, 2, 1, 5, 7, 6], 'kind': [*'aaabbb']})",
    "view = show(frame, target='kind')",
    "show()",
    "print('now', len(view.data), view.model.n_neighbors, view.model.weights)",
    "plot(view.model, [4, 4])",
]


@pytest.fixture
def lab(browser, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "lab.ipynb")
    port = free_port()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += [f"--port={port}", "--IdentityProvider.token=t", "--log-level=ERROR"]
    command += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    with running(command, port, dict.fromkeys(folders, str(tmp_path)), tmp_path) as server:
        page = browser.new_page(viewport={"width": 1366, "height": 2600}, color_scheme="null")
        page.set_default_timeout(60_000)
        page.goto(f"{server.url}lab/tree/lab.ipynb?token=t")
        page.get_by_text("| Idle").wait_for()
        yield page
        page.context.close()


def run(page, number):
    cell = page.locator(".jp-CodeCell").nth(number)
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.inner_text()
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(prompt).to_have_text(re.compile(rf"^(?!{re.escape(before)})\[\d+\]"), timeout=60_000)
    return cell


def test_a_student_draws_in_the_cell_and_gets_it_back(lab):
    run(lab, 0)
    first, second = run(lab, 1), run(lab, 2)
    expect(second.locator("iframe")).to_have_count(1)
    second.frame_locator("iframe").locator("#stage[data-training='60']").wait_for(timeout=60_000)
    page = first.frame_locator("iframe")
    page.locator("#stage[data-training='6'][aria-busy=false]").wait_for()
    page.locator("#k").fill("3")
    page.locator("#weighted").check()
    for name in ("Tools", "Add"):
        page.get_by_role("button", name=name, exact=True).click()
    page.locator("#stage").click(position={"x": 150, "y": 60})
    page.locator("#stage[data-training='7'][aria-busy=false]").wait_for()
    expect(run(lab, 3)).to_contain_text("now 7 3 distance")
    expect(run(lab, 4).locator(".gtitle")).to_contain_text("by weight", timeout=60_000)

    is_dark = "matchMedia('(prefers-color-scheme: dark)').matches"
    frame = first.locator("iframe").element_handle().content_frame()
    assert not frame.evaluate(is_dark)
    for item in ("Settings", "Theme", "JupyterLab Dark"):
        lab.get_by_text(item, exact=True).last.click()
    frame.wait_for_function(f"() => {is_dark}")
    lab.locator("#jupyterlab-splash").wait_for(state="detached")

    addresses = [cell.locator("iframe").get_attribute("src") for cell in (first, second)]
    run(lab, 1).frame_locator("iframe").locator("#stage[data-training='6']").wait_for()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(addresses[0])
    assert urllib.request.urlopen(addresses[1]).status == 200

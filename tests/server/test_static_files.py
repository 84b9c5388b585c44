"""Pages and static files: compressed once, cached safely, and with the right headers."""

import gzip
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import brotli
import pytest

from knn_playground.runtime import cache
from knn_playground.server import assets, compression, create_app
from tests.support.calls import CLICK

UNPACK = {"br": brotli.decompress, "gzip": gzip.decompress}


def addresses(client):
    return re.findall(r'"(static/[^"]+)"', client.get("/").text.replace(r"\u002f", "/"))


def address_of(client, name):
    (found,) = (address for address in addresses(client) if address.endswith(name))
    return found


def test_all_that_the_page_names_is_cached_for_long(client):
    named = addresses(client)
    assert {path.name for path in assets.ASSETS.glob("modules/*/*.mjs")} <= {
        address.rpartition("/")[2] for address in named
    }
    assert any(address.endswith("plotly.min.js") for address in named)
    for address in named:
        assert client.get(address).cache_control.max_age == 365 * 24 * 3600


def test_the_one_style_sheet_has_every_feature_and_finds_its_pictures(client):
    address = address_of(client, ".css")
    styles = client.get(address).text
    for path in assets.ASSETS.glob("modules/*/*.css"):
        assert re.search(r"^[^/\s].*\{", path.read_text(encoding="utf-8"), re.M)[0] in styles, path
    pictures = re.findall(r'url\("?([^")]+)', styles)
    assert {client.get(urljoin(f"/{address}", each)).status_code for each in pictures} == {200}


def test_scripts_lose_only_comments():
    files = assets.read_assets()
    for path in assets.ASSETS.rglob("*js"):
        sent = files[path.relative_to(assets.ASSETS).as_posix()].decode()
        lines, in_string = path.read_text(encoding="utf-8").split("\n"), False
        for line, kept in zip(lines, sent.split("\n"), strict=True):
            if line != kept:
                assert line.lstrip().startswith(("//", "/*", "*")) and not in_string, (path, line)
            in_string ^= kept.count("`") % 2 == 1


@pytest.mark.parametrize(
    ("accepted", "sent"), [("gzip, deflate, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip", "gzip")]
)
def test_compression_changes_no_byte(client, accepted, sent):
    headers = {"Accept-Encoding": accepted}
    for path in ("/", "/_dash-layout", address_of(client, "store.mjs")):
        packed = client.get(path, headers=headers)
        assert (packed.content_encoding, packed.headers["Vary"]) == (sent, "Accept-Encoding")
        assert UNPACK[sent](packed.data) == client.get(path).data
    packed = client.post("/api/view", json=CLICK, headers=headers)
    assert UNPACK[sent](packed.data) == client.post("/api/view", json=CLICK).data


def test_200_first_visits_at_once_compress_each_file_once(monkeypatch):
    server, packed, pack = create_app().server, [], compression.compress
    cache.entries.clear()  # another app in this process may have sent the same page
    paths = ["/", "/_dash-layout", address_of(server.test_client(), "plotly.min.js")]
    monkeypatch.setattr(compression, "compress", lambda *given: packed.append(1) or pack(*given))

    def visit(_):
        visitor = server.test_client()
        return [visitor.get(path, headers={"Accept-Encoding": "br"}).status_code for path in paths]

    with ThreadPoolExecutor(200) as crowd:
        assert list(crowd.map(visit, range(200))) == [[200] * len(paths)] * 200
    assert len(packed) == len(paths)


def test_a_redeploy_is_never_served_stale(client, tmp_path, monkeypatch):
    old_page, old_main = client.get("/"), address_of(client, "main.mjs")
    revisit = {"If-None-Match": old_page.headers["ETag"]}
    assert old_page.cache_control.no_cache

    monkeypatch.setattr(assets, "ASSETS", shutil.copytree(assets.ASSETS, tmp_path / "a"))
    assert create_app().server.test_client().get("/", headers=revisit).status_code == 304

    (assets.ASSETS / "modules" / "core" / "store.mjs").write_text("changed();")
    upgraded = create_app().server.test_client()
    assert upgraded.get("/", headers=revisit).status_code == 200
    assert address_of(upgraded, "main.mjs") != old_main
    assert upgraded.get(address_of(upgraded, "store.mjs")).text == "changed();"
    assert upgraded.get(old_main).cache_control.no_cache


@pytest.mark.parametrize(("path", "status"), [("/", 200), ("/lessons", 200), ("/no/page", 404)])
def test_headers_forbid_other_scripts_and_allow_embedding(client, path, status):
    response = client.get(path)
    policy = dict(
        part.split(" ", 1) for part in response.headers["Content-Security-Policy"].split("; ")
    )
    assert response.status_code == status
    assert policy["default-src"] == "'self'"
    assert re.fullmatch(r"'self'( 'sha256-\S+')+", policy["script-src"])
    assert "frame-ancestors" not in policy and "X-Frame-Options" not in response.headers
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert "Set-Cookie" not in response.headers


def test_a_file_name_stays_text(tmp_path):
    file = tmp_path / "<!--<script>$title.csv"
    file.write_text("a,b\n1,2\n")
    page = create_app(file).server.test_client().get("/").text
    assert "$title.csv" in page and "<!--<script>" not in page


def test_a_prefix_that_the_proxy_passes_on(monkeypatch):
    monkeypatch.setenv("DASH_URL_BASE_PATHNAME", "/knn/")
    client = create_app().server.test_client()
    (main,) = re.findall(r'"(static/[^"]+main.mjs)"', client.get("/knn/").text)
    for path in (main, "health", "healthz", "_dash-layout", "lessons"):
        assert client.get(f"/knn/{path}").status_code == 200
    assert client.post("/knn/api/view", json=CLICK).status_code == 200
    assert client.get("/knn/_reload-hash").status_code == 404

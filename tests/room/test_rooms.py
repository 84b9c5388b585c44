"""The rules of a room, on the real store and a clock that the test turns."""

import json
import secrets
from types import SimpleNamespace

import pytest

from knn_playground.room import limits
from knn_playground.room.requests import GuestRequest, HostRequest
from knn_playground.room.rooms import Rooms
from knn_playground.server.room_store import SharedStore
from knn_playground.state.errors import InputError
from tests.support.activities import STAMPS, STEPS, ask, step
from tests.support.calls import attached


def showing(written=STEPS["choice"], shown=False):
    return {
        "step": written,
        "title": "",
        "at": 0,
        "count": 1,
        "shown": shown,
        "address": "http://a/",
    }


@pytest.fixture
def here(monkeypatch):
    monkeypatch.setattr("knn_playground.server.room_store.RECENT_SECONDS", 0)
    here = SimpleNamespace(now=1_000_020.0, store=SharedStore(secrets.token_hex(8)), key="a" * 32)
    rooms = Rooms(here.store, lambda: here.now)

    def host(turn=1, key=here.key, address="school", **fields):
        return rooms.host(HostRequest(key=key, turn=turn, **fields), address)

    def guest(student=1, address="school", **fields):
        request = {"code": here.code, "student": f"{student:032x}"} | fields
        return rooms.guest(GuestRequest(**request), address)

    here.host, here.guest, here.code = host, guest, host(showing=showing())["code"]
    return here


def test_a_phone_gets_no_key_before_the_reveal_and_never_an_answer_or_the_rooms_key(here):
    here.guest(1, answer={"stamp": STAMPS["sentence"], "value": "private words", "turn": 1})
    for turn, kind in enumerate(("choice", "spot", "number"), 2):
        here.host(turn, showing=showing(STEPS[kind]))
        hidden = json.dumps(here.guest(2, code=f" {here.code[:3]}-{here.code[3:]} ".lower()))
        assert STAMPS[kind] in hidden
        assert [
            x for x in ("private", "own words", "31.625", "2.125", here.key) if x in hidden
        ] == []
    here.host(5, showing=showing(shown=True))
    assert json.loads(here.guest(2)["showing"])["step"]["written"]["key"]["choice"] == 1
    assert "showing" not in here.guest(2, turn=5)


def test_what_a_phone_knows_opens_no_other_rooms_answers(here):
    seen = here.guest(answer={"stamp": "abc", "value": 1, "turn": 1})
    for known in (seen["room"], seen["seat"].ljust(32, "0")):
        assert "messages" not in here.host(key=known)
        here.host(key=known, end=True)
    assert len(here.host()["messages"]) == 2


def test_a_step_that_was_overtaken_changes_nothing(here):
    here.host(3, showing=showing(STEPS["class"]))
    assert not here.host(2, showing=showing(STEPS["map"]))["wantsStep"]
    assert STAMPS["class"] in here.guest()["showing"]


def test_when_the_log_overflows_every_phone_gets_a_new_seat(here):
    seated, before = here.guest(), here.host()
    place = {"room": seated["room"], "seat": seated["seat"]}
    for turn in range(limits.LOG_LENGTH + 1):
        here.guest(**place, answer={"stamp": "abc", "value": 1, "turn": turn})
    after = here.host(log=before["log"], read=before["read"])
    assert (after["log"] != before["log"], after["read"]) == (True, 0)
    assert here.guest(**place)["seat"] != seated["seat"]


def test_a_full_room_says_so_and_keeps_those_that_it_has(here, monkeypatch):
    monkeypatch.setattr(limits, "STUDENTS", 3)
    seats = [here.guest(student)["seat"] for student in (1, 2, 2, 3)]
    with pytest.raises(InputError, match="is full"):
        here.guest(4)
    assert here.guest(2)["seat"] == seats[1]


def test_wrong_codes_are_bounded_and_a_class_that_mistypes_is_not_locked_out(here):
    def refusal(**fields):
        with pytest.raises(InputError) as caught:
            here.guest(**fields)
        return str(caught.value)

    seated = here.guest()
    assert all("no room" in refusal(student=i, code=f"TYPO{i % 100}") for i in range(500))
    assert here.guest(2)["status"] == "open"
    assert "Too many" in [refusal(code=f"TRY{i}") for i in range(101)][-1]
    assert "Too many" in refusal(student=3)  # or the bound would tell a right code from a wrong one
    assert here.guest(room=seated["room"])["status"] == here.guest(4, "home")["status"] == "open"
    here.now += limits.GUESS_SECONDS
    assert here.guest(3)["status"] == "open"


def test_rooms_are_bounded_and_expire_and_come_back_under_their_code(here, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS_AN_ADDRESS", 2)
    monkeypatch.setattr(limits, "ROOMS", 3)
    room = here.guest()["room"]

    def start(digit, address):
        return here.host(key=digit * 32, address=address, showing=showing())

    start("b", "school")
    for address in ("school", "home"):
        with pytest.raises(InputError, match="no space"):
            start("c", address), start("d", address)
    here.now += limits.RENEW_SECONDS + 1
    assert here.host()["wantsStep"]
    here.now += limits.LIFE_SECONDS
    start("d", "home")
    assert (here.guest(room=room), here.store.get(f"step/{room}")) == ({"status": "waiting"}, None)
    assert here.host(showing=showing())["code"] == here.code
    assert here.guest(room=room)["status"] == "open"
    here.host(end=True)
    assert (here.guest(room=room), here.store.get(f"step/{room}")) == ({"status": "ended"}, None)


def test_a_room_lends_the_table_of_its_step_to_its_students_alone(client):
    rows = b"".join(b"%d,%d,k%d\n" % (i * 5 % 17, i * i, i % 2) for i in range(33))
    file, files = attached(b"a,b,kind\n" + rows)
    scene, key = {"data": {"kind": "table", "file": file}}, secrets.token_hex(16)
    request = {"key": key, "turn": 1, "showing": showing(step("sentence", scene)), "visitor": "t"}
    assert ask(client, "room-host", 400, **request)["missing"] == file["hash"]
    code = ask(client, "room-host", **request, files=files)["code"]
    room = ask(client, "room-guest", code=code, student="1" * 32)["room"]
    assert ask(client, "view", scene=scene, visitor=f"phone@{room}")["training"] == 33
    for stranger in ("other", f"other@{'0' * 32}", f"other@{code}"):
        assert ask(client, "view", 400, scene=scene, visitor=stranger)["missing"]
    ask(client, "room-host", key=key, turn=1, end=True)
    assert ask(client, "view", 400, scene=scene, visitor=f"late@{room}")["missing"]

"""A room's names, and the bound on trying codes.

The teacher's page makes a secret key. The room's id is the key's hash, and its short code is the
start of that. So no server has to remember who owns a room, and it comes back under the same code.
"""

import hashlib
import re

from ..state.errors import InputError
from . import limits

# With no vowels there are no words, and no two of these look alike from the back row.
LETTERS = "BCDFGHJKMNPQRSTVWXZ3479"
CODE_LENGTH = 6
TOO_MANY = "Too many wrong codes came from this network: wait a minute, and try again."


def room_id(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def code_of(room: str) -> str:
    number, base = int(room, 16), len(LETTERS)
    return "".join(LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def typed_code(text: str) -> str:
    """As people type it: in small letters, or with spaces."""
    return re.sub(r"[\s-]", "", text).upper()


class Guesses:
    """The wrong codes of this minute. A whole class that mistypes one code counts as one."""

    def __init__(self) -> None:
        self._period = 0.0
        self._tried: dict[str, set[str]] = {}
        self._total = 0

    def check(self, address: str, now: float) -> None:
        if (period := now // limits.GUESS_SECONDS) != self._period:
            self._period, self._tried, self._total = period, {}, 0
        own = len(self._tried.get(address, ()))
        # When many addresses guess, one that has made no mistake still gets in.
        if own >= limits.GUESSES_AN_ADDRESS or (own and self._total >= limits.GUESSES):
            raise InputError(TOO_MANY)
        if self._total >= 5 * limits.GUESSES:
            raise InputError(TOO_MANY)

    def add(self, address: str, code: str) -> None:
        tried = self._tried.setdefault(address, set())
        self._total += code not in tried
        tried.add(code)

"""How large a scene and a request may be. A table's own limits are in table_limits.py."""

POINTS = 10_000  # drawn, or generated and then edited
GENERATED_POINTS = 5_000
QUERIES = 500
DRAWN_CLASSES = 8
COORDINATE = 1e100
NAME_CHARACTERS = 200
SCENE_BYTES = 2_000_000
FILES = 3  # that a scene can name: its table, a test file and new rows
# Room for a scene with two of the largest tables in base64. No request reads more than two.
DOCUMENT_BYTES = 58_000_000
SCENE_FILE_BYTES = 86_000_000  # with all three; the page sends each table on its own
LINK_CHARACTERS = 2_000_000  # the longest address that Chromium keeps
JSON_VALUES = 200_000  # in one request: parsed, each takes many times the room of its text
BODIES_AT_ONCE_BYTES = 100_000_000  # of long requests, in one worker
LIGHT_FILE_BYTES = 250_000  # requests about a larger table queue apart from the rest
HUGE_FILE_BYTES = 4_000_000  # and past this, they never overlap
STALLED_SECONDS = 30  # without a byte moving, after which a connection is dropped

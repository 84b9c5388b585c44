"""How many rooms there can be, how large, and for how long."""

ROOMS = 150
ROOMS_AN_ADDRESS = 50  # a whole school can be behind one address
STUDENTS = 600  # in one room
HELD_BYTES = 80_000_000  # of all rooms' steps and tables
LOG_LENGTH = 1_024  # answers that wait for the teacher's page; past it, phones send theirs again
LIFE_SECONDS = 30 * 60  # after the teacher's page was last heard from
RENEW_SECONDS = 5 * 60
GUESS_SECONDS = 60
GUESSES_AN_ADDRESS = 200  # different wrong codes in that time, at each worker
GUESSES = 2_000  # from all addresses
GUEST_REQUEST_BYTES = 4_000

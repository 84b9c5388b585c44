"""On real servers: no answer is lost or counted twice, whatever dies."""

import asyncio
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.support.activities import STAMPS, STEPS
from tests.support.live_room import Phone, Teacher, until
from tests.support.needs import missing
from tests.support.nginx import behind_nginx
from tests.support.servers import deployed, free_port, restart_workers

STUDENTS = 24


async def lesson(port, prefix, mishap):
    """Half answer while the teacher's page sleeps, and the mishap loses those answers."""
    teacher = Teacher(port, prefix, steps=[STEPS["class"], STEPS["choice"]])
    teaching = asyncio.create_task(teacher.run())
    await until(lambda: teacher.code)
    phones = [Phone(port, prefix, code=teacher.code) for _ in range(STUDENTS)]
    tasks = [asyncio.create_task(phone.run()) for phone in phones]
    await until(lambda: all(phone.turned for phone in phones))
    teaching.cancel()
    for phone in phones[::2]:
        phone.answer(0)
    await until(lambda: all(phone.sent for phone in phones[::2]))
    await asyncio.to_thread(mishap)
    for phone in phones[1::2]:
        phone.answer(1)
    tasks.append(asyncio.create_task(teacher.run()))
    teacher.show(1)
    await until(lambda: all(phone.showing["at"] == 1 for phone in phones))
    await until(lambda: len(teacher.answers) == STUDENTS)
    for task in tasks:
        task.cancel()
    return [teacher.answers[STAMPS["class"], phone.student]["value"] for phone in phones]


def taught(*arguments):
    with ThreadPoolExecutor() as elsewhere:  # Playwright may have this thread's event loop
        return elsewhere.submit(asyncio.run, lesson(*arguments)).result()


def test_every_worker_is_killed(second_server):
    assert taught(second_server.port, "", lambda: restart_workers(second_server)) == [0, 1] * 12


@contextmanager
def redis(port, folder):
    if not shutil.which("redis-server"):
        missing("Install Debian's Redis: `apt install redis-server`.")
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--loglevel", "warning"]
    with subprocess.Popen(
        ["redis-server", *options], cwd=folder, stdout=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def test_two_servers_behind_nginx_share_rooms_in_redis_and_outlive_it(tmp_path):
    port = free_port()
    env = {"DASH_SHARED_STORAGE": f"redis://127.0.0.1:{port}", "WEB_CONCURRENCY": "1"}

    def empty_redis():
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(b"FLUSHALL\r\nSCRIPT FLUSH\r\nCLIENT KILL TYPE normal\r\n")
            assert connection.recv(3) == b"+OK"

    with (
        redis(port, tmp_path),
        deployed(env=env) as first,
        deployed(env=env) as second,
        behind_nginx(first, second, tmp_path) as proxy,
    ):
        assert taught(proxy.port, "knn/", empty_redis) == [0, 1] * 12
    log = (tmp_path / "access.log").read_text()
    assert all(log.count(f":{each.port} POST") > STUDENTS for each in (first, second))

"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of the two."""

import json
import os
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress

from tests.support.servers import free_port

SECONDS = 30
# By WebDriver's path for a command: its name in Firefox's own protocol, Marionette.
MARIONETTE_NAMES = {
    "url": "Navigate",
    "refresh": "Refresh",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
    "element": "FindElement",
    "value": "ElementSendKeys",
}
# Marionette turns off updates, telemetry and the like. With no DNS, the rest cannot leave either.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "dom.push.connection.enabled": False,
    "browser.newtabpage.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


def eventually(look, what):
    """The first true value of `look()`."""
    deadline = time.monotonic() + SECONDS
    while not (value := look()):
        assert time.monotonic() < deadline, f"Waited {SECONDS} s for: {what}"
        time.sleep(0.05)
    return value


@contextmanager
def started(command, home, env=(), **options):
    """A program and all that it starts, with a home of their own and no part in a desktop."""
    alone = {"PATH": os.environ["PATH"], "HOME": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    with subprocess.Popen(
        command, env=alone | dict(env), start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def connection_to(port):
    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), SECONDS)

    return eventually(connect, f"the browser to listen on port {port}")


@contextmanager
def firefox(home):
    """Yields `send(command, element=None, **parameters)`, for WebDriver's commands."""
    port = free_port()
    settings = FIREFOX_SETTINGS | {"marionette.port": port}
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in settings.items()]
    (home / "user.js").write_text("\n".join(lines))
    command = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home]
    with started(command, home), connection_to(port) as line, line.makefile("rb") as replies:

        def receive():
            length = b""
            while (letter := replies.read(1)).isdigit():
                length += letter
            return json.loads(replies.read(int(length)))

        def call(name, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            assert error is None, error
            return result and result.get("value")

        def send(command, element=None, **parameters):
            return call(MARIONETTE_NAMES[command], parameters | {"id": element})

        receive()  # its greeting
        call("NewSession", {})
        call("SetWindowRect", {"width": 1366, "height": 850})
        yield send


@contextmanager
def webkit(home):
    """Yields the same as `firefox`. It needs a screen, and has no background services."""
    port = free_port()

    def call(path, parameters):
        address, body = f"http://127.0.0.1:{port}/{path}", json.dumps(parameters).encode()
        try:
            with urllib.request.urlopen(address, body, SECONDS) as reply:
                return json.load(reply)["value"]
        except urllib.error.HTTPError as error:
            raise AssertionError(error.read()) from None

    xvfb = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with started(xvfb, home, stdout=subprocess.PIPE) as screen:
        env = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        with started(["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"], home, env):
            connection_to(port).close()
            session = "session/" + call("session", {"capabilities": {}})["sessionId"]

            def send(command, element=None, **parameters):
                within = f"element/{element}/" if element else ""
                return call(f"{session}/{within}{command}", parameters)

            send("window/rect", width=1366, height=850)
            yield send

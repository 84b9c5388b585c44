"""Browser profiles that are emptied and used again.

In a new profile, Chromium starts a process, and downloads and compiles Dash and plotly.js. That
costs several times as much as most tests do.
"""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

# Tabs of one site share a process, and it keeps the scripts that it has compiled.
SHARED_SCRIPTS = ["--process-per-site", "--js-flags=--no-flush-bytecode"]
STORAGE = "cookies,local_storage,indexeddb,cache_storage,service_workers,file_systems"


class Profiles:
    def __init__(self, browser, quiet_url):
        """A tab at `quiet_url`, a page with no scripts, keeps each profile's process alive."""
        self._browser, self._quiet_url = browser, quiet_url
        self._idle = defaultdict(list)  # the quiet tabs, by their profile's options

    @contextmanager
    def lend(self, url, **options):
        """A Playwright context in which the site at `url` has stored nothing.

        Put routes, listeners and scripts on a page: on the context they would outlive the test.
        """
        idle = self._idle[repr(sorted(options.items()))]
        quiet_tab = idle.pop() if idle else self._start(options)
        context = quiet_tab.context
        yield context
        if quiet_tab.is_closed():
            return
        for page in context.pages:
            if page is not quiet_tab:
                # Leaving first lets the page's last writes end before its storage is emptied.
                page.goto("about:blank")
                page.close()
        context.set_offline(False)
        origin = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        session = context.new_cdp_session(quiet_tab)
        session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": STORAGE})
        session.detach()
        idle.append(quiet_tab)

    def _start(self, options):
        quiet_tab = self._browser.new_context(**options).new_page()
        quiet_tab.goto(self._quiet_url)
        return quiet_tab

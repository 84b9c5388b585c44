"""Debian's nginx in front of two servers."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from tests.support.needs import missing
from tests.support.servers import ROOT, free_port, running

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
DEBIANS_SITE = Path("/etc/nginx/sites-available/default")
AROUND_THE_MANUAL = """daemon off; master_process off; pid nginx.pid; events {}
http {
    log_format upstreams "$upstream_addr $request_method";
    access_log access.log upstreams;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    %s
}"""


@contextmanager
def behind_nginx(server, second_server, tmp_path):
    """nginx as docs/deploying.md sets it up, with the site that Debian installs."""
    if NGINX is None or not DEBIANS_SITE.exists():
        missing("Install Debian's nginx: `apt install nginx`.")
    port, manual = free_port(), (ROOT / "docs/deploying.md").read_text()
    upstream, location = re.findall(r"```nginx(.+?)```", manual, re.DOTALL)
    for theirs, ours in {8001: server.port, 8002: second_server.port}.items():
        upstream = upstream.replace(f":{theirs};", f":{ours};")
    site = re.sub(r"(?m)^\s*listen .*", "", DEBIANS_SITE.read_text())
    inside = f"server_name _; listen 127.0.0.1:{port} default_server; {location}"
    site = site.replace("server_name _;", inside)
    assert inside in site, "Without it, nginx would listen on port 80."
    (tmp_path / "nginx.conf").write_text(AROUND_THE_MANUAL % (upstream + site))
    with running(
        [NGINX, "-p", str(tmp_path), "-c", "nginx.conf", "-e", "error.log"], port
    ) as nginx:
        yield nginx

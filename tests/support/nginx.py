"""nginx on deploy/nginx.conf, or on a host's flawed copy of it."""

import re
import ssl
import subprocess
from contextlib import contextmanager

import trustme

from testbed.server import ROOT
from testbed.services import system_program
from testbed.waiting import free_port, is_listening, wait_until
from tests.support.skipping import skipping_if_missing

_TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def running_nginx(folder, port, server, without=None):
    """Serve `https://localhost:port`, less the lines that match `without`. Gives what trusts it."""
    with skipping_if_missing():
        nginx = system_program("nginx", "nginx")
    authority = trustme.CA()
    certificate = authority.issue_cert("localhost")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")

    site = (ROOT / "deploy" / "nginx.conf").read_text()
    for pattern, here in [
        (r"listen \[::\].*", ""),
        ("listen 80", f"listen 127.0.0.1:{free_port()}"),
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("server 127.0.0.1:8000", f"server 127.0.0.1:{server.port}"),
        ("/etc/letsencrypt/live/pyramid.example.org", str(folder)),
        *([(f"proxy_set_header ({without}) .*", "")] if without else []),
    ]:
        site, count = re.subn(pattern, here, site)
        assert count, pattern
    paths = "".join(f"{name}_temp_path {folder};" for name in _TEMPORARY_FOLDERS)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {paths}\n{site} }}"
    )
    process = subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        wait_until(lambda: process.poll() is not None or is_listening(port), "nginx to start")
        yield ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
    finally:
        process.kill()
        process.wait()

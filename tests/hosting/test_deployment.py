"""The Compose file's own commands, settings and proxy configuration, run without Docker."""

import json
import os
import secrets
import shutil
import ssl
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from testbed.server import ROOT, Server, run_command
from testbed.waiting import free_port, wait_until
from tests.support.factories import winnable
from tests.support.skipping import skip_for_lack_of
from tests.support.visitor import Visitor

DEPLOY = ROOT / "deploy"


def compose_config(folder, **variables):
    command = ["docker", "compose"]
    has_plugin = shutil.which("docker") and not subprocess.call([*command, "version"])
    if not has_plugin:
        command = [
            shutil.which("docker-compose")
            or skip_for_lack_of("Docker Compose", "install it; no Docker engine is needed.")
        ]
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    return subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=folder,
        env={name: os.environ[name] for name in ("PATH", "HOME")},
        capture_output=True,
        text=True,
        check=False,
    )


def operators_settings(origin="https://pyramid.example.org"):
    return {
        "PYRAMID_ORIGINS": origin,
        "PYRAMID_SECRET_KEY": secrets.token_hex(32),
        "POSTGRES_PASSWORD": secrets.token_hex(16),
    }


@pytest.mark.parametrize("name", operators_settings())
def test_compose_has_no_default_secret(tmp_path, name):
    result = compose_config(tmp_path, **operators_settings() | {name: ""})
    assert result.returncode != 0
    assert name in result.stderr


def test_only_the_proxy_is_exposed_and_every_service_has_a_health_check(tmp_path):
    services = json.loads(compose_config(tmp_path, **operators_settings()).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    unchecked = [name for name, each in services.items() if "healthcheck" not in each]
    assert unchecked == ["migrate"]


def test_the_proxy_is_reached_by_ipv6_and_udp_and_carries_its_configuration(tmp_path):
    config = json.loads(compose_config(tmp_path, **operators_settings()).stdout)
    proxy, web = config["services"]["proxy"], config["services"]["web"]
    assert {(port["published"], port["protocol"]) for port in proxy["ports"]} == {
        ("80", "tcp"),
        ("443", "tcp"),
        ("443", "udp"),
    }
    with_ipv6 = {name for name, each in config["networks"].items() if each.get("enable_ipv6")}
    assert with_ipv6 == proxy["networks"].keys() - web["networks"].keys() != set()
    # Compose replaces a container when its image changes, but not when a mounted file does.
    assert proxy["build"]["context"] == str(tmp_path / "deploy")
    assert [volume["type"] for volume in proxy["volumes"]] == ["volume"]


def proxy_command(folder):
    """That of the proxy's image, with the files that the image holds put in `folder`."""
    steps = dict(line.split(" ", 1) for line in (DEPLOY / "Dockerfile").read_text().splitlines())
    *files, place = steps["COPY"].split()
    for name in files:
        shutil.copy(DEPLOY / name, folder)
    return json.loads(steps["CMD"].replace(place, f"{folder}/"))


def test_the_deployment_serves_a_game_over_tls(tmp_path, postgres, redis_server):
    if not shutil.which("caddy"):
        skip_for_lack_of("Caddy", "`apt-get install caddy`.")
    origin, other = f"https://localhost:{free_port()}", f"https://localhost:{free_port()}"
    settings = operators_settings(f"{origin}/,{other.upper()}, {origin}")
    services = json.loads(compose_config(tmp_path, **settings).stdout)["services"]
    here = {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis_server.url,
        "PYRAMID_DATA_DIR": tmp_path / "data",
    }
    migrate, web = services["migrate"], services["web"]
    migrated = run_command(*migrate["command"][1:], **migrate["environment"] | here)
    assert migrated.returncode == 0, migrated.stderr
    server = Server(**web["environment"] | here, PYRAMID_RATE_LIMITS="on")
    # As in the container, but for the address: the last of each option counts.
    server.arguments = [*web["command"][1:], "--host", "127.0.0.1", "--port", str(server.port)]

    with ExitStack() as running:
        running.callback(server.stop)
        server.start()
        proxy = subprocess.Popen(
            proxy_command(tmp_path),
            env=services["proxy"]["environment"]
            | {"WEB_HOST": "127.0.0.1", "WEB_PORT": str(server.port), "HTTP_PORT": str(free_port())}
            | {"HOME": str(tmp_path), "BIND": "127.0.0.1", "PATH": os.environ["PATH"]},
        )
        running.callback(proxy.wait)
        running.callback(proxy.kill)
        authority = tmp_path / ".local/share/caddy/pki/authorities/local/root.crt"
        wait_until(authority.exists, "Caddy's own certificate authority")
        trust = ssl.create_default_context(cafile=authority)
        visitor = Visitor(origin, verify=trust)
        running.callback(visitor.close)
        page = wait_until(lambda: fetch(visitor, f"{origin}/"), "the proxy")

        assert page.status_code == 200
        assert "max-age" in page.headers["strict-transport-security"]
        assert "Practice" in visitor.http.get(f"{other}/practice/").text
        seed, line = winnable()
        game_id = visitor.start_game(seed=seed)
        assert {cookie.secure for cookie in visitor.http.cookies.jar} == {True}
        with pytest.raises(InvalidStatus, match="403"):
            visitor.open_game(game_id, ssl=trust, origin=origin.replace("https", "http"))
        assert visitor.open_game(game_id, ssl=trust).win(line)["status"] == "won"
        # Were this header believed, the site would redirect to TLS.
        forged = visitor.http.get(f"{origin}/", headers={"X-Forwarded-Proto": "http"})
        assert forged.status_code == 200
        assert visitor.http.get(f"{server.url}/").status_code == 301


def fetch(visitor, url):
    with suppress(httpx.TransportError):
        return visitor.http.get(url)
    return None

"""The real server, as a subprocess."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx

from testbed.waiting import free_port, wait_until

ROOT = Path(__file__).resolve().parents[1]
_PYRAMID_ARENA = (sys.executable, "-m", "pyramid_site")
_UNHINDERED: dict[str, object] = {
    "PYRAMID_RATE_LIMITS": "off",
    "PYRAMID_MIN_MS_PER_MOVE": "0",
    "PYRAMID_PREPARE_AHEAD": "off",
    "PYRAMID_FIND_SUSPECTS": "off",
}


def product_environment(**settings: object) -> dict[str, str]:
    """The environment of a user's shell: nothing of the tests' own set-up."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DJANGO_", "PYRAMID_"))
        and name not in ("DATABASE_URL", "REDIS_URL")
    }
    return inherited | {name: str(value) for name, value in settings.items()}


def run_command(
    *arguments: object, stdin: str | bytes | None = None, **settings: object
) -> subprocess.CompletedProcess[Any]:
    """Run `pyramid-arena ARGUMENTS` to its end."""
    return subprocess.run(
        [*_PYRAMID_ARENA, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=not isinstance(stdin, bytes),
        cwd=ROOT,
        env=product_environment(**settings),
        check=False,
    )


def database_url(database: Mapping[str, Any]) -> str:
    if "sqlite" in database["ENGINE"]:
        return f"sqlite:///{database['NAME']}"
    user = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
    return f"postgresql://{user}@{database['HOST']}:{database['PORT'] or 5432}/{database['NAME']}"


class Server:
    process: subprocess.Popen[bytes]

    def __init__(
        self, *options: str, command: Sequence[str | Path] = _PYRAMID_ARENA, **settings: object
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = _UNHINDERED | settings
        self.arguments = ["serve", "--port", str(self.port), *options]
        self._command = command
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def start(self, cwd: Path = ROOT) -> Self:
        return self.launch(cwd).wait_until_ready()

    def launch(self, cwd: Path = ROOT) -> Self:
        self.process = subprocess.Popen(
            [*self._command, *self.arguments],
            cwd=cwd,
            env=product_environment(**self.settings),
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        return self

    def wait_until_ready(self) -> Self:
        wait_until(self._answers, "the server to start", timeout=120)
        return self

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> None:
        if hasattr(self, "process") and self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM)
            try:
                self.process.wait(30)
            finally:
                self.kill()

    def health(self) -> httpx.Response:
        return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False, timeout=60)

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def _answers(self) -> bool:
        assert self.process.poll() is None, f"The server exited:\n{self.log()}"
        try:
            return self.health().is_success
        except httpx.TransportError:
            return False

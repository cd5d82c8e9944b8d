"""A PostgreSQL and a Redis on loopback, which their owner may stop and restart."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

import psycopg
import redis

from testbed.waiting import free_port, is_listening, wait_until

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


class MissingProgramError(Exception):
    def __init__(self, program: str, package: str) -> None:
        self.program = program
        self.advice = f"install it, as with `apt-get install {package}`."
        super().__init__(f"{program} is missing: {self.advice}")


def postgres_program(name: str) -> str:
    # Debian keeps the server's programs off PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if program := (debian[-1] if debian else shutil.which(name)):
        return str(program)
    raise MissingProgramError("PostgreSQL", "postgresql")


def system_program(name: str, title: str) -> str:
    """Debian keeps /usr/sbin off an ordinary user's PATH."""
    if program := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
        return program
    raise MissingProgramError(title, name)


class Postgres:
    def __init__(self) -> None:
        initdb = postgres_program("initdb")
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="pyramid-postgres-")
        self._databases = 0
        if _IS_ROOT:
            shutil.chown(self._folder, "postgres")
        self._run(initdb, "--username=pyramid", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self) -> Self:
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run(postgres_program("pg_ctl"), "start", "-o", options, "-l", f"{self._folder}/log")
        return self

    def stop(self) -> None:
        self._run(postgres_program("pg_ctl"), "stop", "--mode=fast")

    def new_database(self) -> str:
        """The address of an empty database."""
        self._databases += 1
        server = f"postgresql://pyramid@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE arena{self._databases}")
        return f"{server}/arena{self._databases}"

    def remove(self) -> None:
        if Path(self._folder, "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command: str) -> None:
        subprocess.run(
            command,
            env=os.environ | {"PGDATA": self._folder},
            user="postgres" if _IS_ROOT else None,
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


class PgBouncer:
    """In transaction mode, and giving each transaction another connection where it can."""

    def __init__(self, database_url: str) -> None:
        self._program = system_program("pgbouncer", "PgBouncer")
        self._database_port, self._port = urlsplit(database_url).port, free_port()
        self.url = database_url.replace(f":{self._database_port}", f":{self._port}")

    def start(self) -> Self:
        self._config = tempfile.NamedTemporaryFile("w", suffix=".ini")  # noqa: SIM115
        self._config.write(
            f"[databases]\n* = host=127.0.0.1 port={self._database_port} user=pyramid\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self._port}\n"
            "unix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        self._config.flush()
        Path(self._config.name).chmod(0o644)
        self._process = subprocess.Popen(
            [self._program, "--quiet", self._config.name], user="postgres" if _IS_ROOT else None
        )
        wait_until(lambda: is_listening(self._port), "PgBouncer to start")
        with ExitStack() as held:
            for _ in range(3):
                held.enter_context(psycopg.connect(self.url)).execute("SELECT 1")
        return self

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._config.close()


class Redis:
    def __init__(self) -> None:
        self._program = system_program("redis-server", "Redis")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self) -> Self:
        self._process = subprocess.Popen(
            [self._program, "--port", str(self._port), "--bind", "127.0.0.1", "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_until(self._answers, "Redis to start")
        return self

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def subscribers(self) -> int:
        with redis.Redis.from_url(self.url) as client:
            return sum(int(each["sub"]) > 0 for each in client.client_list())

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False


@contextmanager
def started_services() -> Iterator[dict[str, str]]:
    """Both, for as long as the block lasts. Gives the settings that name them."""
    with ExitStack() as running:
        postgres = Postgres()
        running.callback(postgres.remove)
        postgres.start()
        own_redis = Redis().start()
        running.callback(own_redis.stop)
        yield {"DATABASE_URL": postgres.new_database(), "REDIS_URL": own_redis.url}

"""A PostgreSQL and a Redis of the tests' own, on loopback, which they may stop and restart."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import redis

from tests.support.waiting import free_port, skip_for_lack_of, wait_until

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def postgres_program(name):
    # Debian keeps the server's programs off PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return (
        (debian and str(debian[-1]))
        or shutil.which(name)
        or skip_for_lack_of("PostgreSQL", "install it, as with `apt-get install postgresql`.")
    )


class Postgres:
    def __init__(self):
        self.port = free_port()
        self._folder = tempfile.mkdtemp(prefix="pyramid-postgres-")
        self._databases = 0
        initdb = postgres_program("initdb")
        if _IS_ROOT:
            shutil.chown(self._folder, "postgres")
        self._run(initdb, "--username=pyramid", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run(postgres_program("pg_ctl"), "start", "-o", options, "-l", f"{self._folder}/log")
        return self

    def stop(self):
        self._run(postgres_program("pg_ctl"), "stop", "--mode=fast")

    def new_database(self):
        """The address of an empty database."""
        self._databases += 1
        server = f"postgresql://pyramid@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE arena{self._databases}")
        return f"{server}/arena{self._databases}"

    def remove(self):
        if Path(self._folder, "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command):
        subprocess.run(
            command,
            env=os.environ | {"PGDATA": self._folder},
            user="postgres" if _IS_ROOT else None,
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
        )


class Redis:
    def __init__(self):
        self._program = shutil.which("redis-server") or skip_for_lack_of(
            "Redis", "install it, as with `apt-get install redis-server`."
        )
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        self._process = subprocess.Popen(
            [self._program, "--port", str(self._port), "--bind", "127.0.0.1", "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_until(self._answers, "Redis to start")
        return self

    def stop(self):
        self._process.kill()
        self._process.wait()

    def subscribers(self):
        with redis.Redis.from_url(self.url) as client:
            return sum(int(each["sub"]) > 0 for each in client.client_list())

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


@contextmanager
def started_services():
    """Both, for as long as the block lasts. Gives the settings that name them."""
    with ExitStack() as running:
        postgres = Postgres()
        running.callback(postgres.remove)
        postgres.start()
        own_redis = Redis().start()
        running.callback(own_redis.stop)
        yield {"DATABASE_URL": postgres.new_database(), "REDIS_URL": own_redis.url}

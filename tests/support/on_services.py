"""Run a command with DATABASE_URL and REDIS_URL naming a PostgreSQL and a Redis started for it."""

import os
import subprocess
import sys
from contextlib import ExitStack

from tests.support.services import Postgres, Redis

if __name__ == "__main__":
    with ExitStack() as services:
        postgres = Postgres()
        services.callback(postgres.remove)
        postgres.start()
        redis = Redis().start()
        services.callback(redis.stop)
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))

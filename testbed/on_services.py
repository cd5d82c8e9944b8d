"""Run a command with DATABASE_URL and REDIS_URL naming a PostgreSQL and a Redis started for it."""

import os
import subprocess
import sys

from testbed.services import started_services

if __name__ == "__main__":
    with started_services() as urls:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | urls))

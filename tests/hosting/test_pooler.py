"""PgBouncer in transaction mode, where no two transactions share a connection."""

from contextlib import ExitStack

import psycopg

from testbed.server import Server, run_command
from testbed.services import PgBouncer
from tests.support.factories import winnable
from tests.support.skipping import skipping_if_missing


def test_the_site_runs_behind_pgbouncer(tmp_path, postgres, redis_server, new_visitor):
    direct = postgres.new_database()
    with ExitStack() as running:
        with skipping_if_missing():
            pooler = PgBouncer(direct).start()
        running.callback(pooler.stop)
        site = {
            "PYRAMID_DATA_DIR": tmp_path,
            "DATABASE_URL": pooler.url,
            "REDIS_URL": redis_server.url,
        }
        servers = [Server(**site).launch() for _ in range(2)]  # Both want to migrate.
        for server in servers:
            running.callback(server.stop)
        visitor, _ = (new_visitor(server.wait_until_ready()) for server in servers)

        seed, line = winnable()
        game = visitor.open_game(visitor.start_game(seed=seed))
        for _ in range(5):  # psycopg would prepare a statement at its sixth use.
            game.play("d")
            game.play("u")
        game.play(*line)
        assert game.until("result")["status"] == "won"
        download = visitor.http.get(f"{visitor.url}/account/data/")
        assert len(download.json()["games"]) == 1
        audit = run_command("manage", "audit", **site)
        assert audit.returncode == 0, audit.stdout + audit.stderr

        for server in servers:
            server.stop()
            assert "Traceback" not in server.log()
        with psycopg.connect(direct) as connection:
            locks = connection.execute(
                "SELECT * FROM pg_locks JOIN pg_database d ON d.oid = database "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            assert locks.fetchall() == []

"""Two server processes on one PostgreSQL and one Redis, with players who never give up."""

import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
from websockets.exceptions import WebSocketException

from testbed.server import Server, run_command
from testbed.waiting import wait_until
from tests.support.visitor import Visitor

MAKE_RACERS_ACCOUNTS = (
    "UPDATE players_player SET is_guest = false WHERE id IN (SELECT player_id FROM races_racer)"
)
SKIP_THE_COUNTDOWN = (
    "WITH race AS (UPDATE races_race SET starts_at = now() WHERE code = %s RETURNING id) "
    "UPDATE games_game SET started_at = now() "
    "WHERE id IN (SELECT game_id FROM races_racer JOIN race ON race.id = race_id)"
)
RATED = (
    "SELECT 1 FROM ratings_ratingchange c JOIN races_race r ON r.id = c.race_id WHERE r.code = %s"
)


class SteadyPlayer:
    """Plays as the table does: sends ahead of the acks, and reconnects to any process.

    It draws and undoes until it is told to finish, so a fault always meets moves in flight.
    """

    def __init__(self, visitor, game_id, line, servers):
        self.visitor, self.game_id = visitor, game_id
        self.log = []
        self.acknowledged = 0
        self.connections = 0
        self.result = None
        self._line = line
        self._servers = servers
        self.may_finish = threading.Event()

    def play(self):
        deadline = time.monotonic() + 180
        for server in itertools.cycle(self._servers):
            self.visitor.url = server.url
            with suppress(OSError, WebSocketException):
                return self._play_on(self.visitor.open_game(self.game_id))
            assert time.monotonic() < deadline, "The player never got back to the game."
            time.sleep(0.1)
        return None

    def _play_on(self, game):
        self.connections += 1
        stored = game.state["moves"]
        assert len(stored) >= self.acknowledged, "An acknowledged move was lost."
        assert stored == self.log[: len(stored)], "The log holds a move that was not played."
        self.acknowledged = len(stored)
        while self.result is None:
            if self.acknowledged == len(self.log) and self._line:
                time.sleep(0.05)
                if self.may_finish.is_set():
                    self.log, self._line = self.log + self._line, []
                else:
                    self.log = [*self.log, "d", "u"]
            for move in self.log[game.seq :]:
                game.send_move(move)
            self._hear(game.receive())

    def _hear(self, message):
        assert message["type"] in ("ack", "result", "error"), message
        if message["type"] == "ack":
            assert message["seq"] == self.acknowledged + 1, "An ack was skipped or repeated."
            self.acknowledged += 1
        elif message["type"] == "result":
            self.result = message


class Cluster:
    def __init__(self, data_dir, postgres, redis):
        self.postgres, self.redis = postgres, redis
        self.settings = {
            "PYRAMID_DATA_DIR": data_dir,
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "PYRAMID_MIN_MS_PER_MOVE": 0,
        }
        self.servers = [Server(**self.settings).launch() for _ in range(2)]

    def query(self, sql, *parameters):
        with psycopg.connect(self.settings["DATABASE_URL"], autocommit=True) as connection:
            cursor = connection.execute(sql, parameters)
            return cursor.fetchall() if cursor.description else None

    def line_of(self, game_id):
        sql = "SELECT line FROM games_deal d JOIN games_game g ON g.deal_id = d.id WHERE g.id = %s"
        return self.query(sql, game_id)[0][0].split()


class Round:
    """A rated race and two dailies under way, split between the two processes."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.visitors = [Visitor(server.wait_until_ready().url) for server in cluster.servers * 2]
        racers, soloists = self.visitors[:2], self.visitors[2:]
        self.code = racers[0].post("races", variant="classic", public=True).json()["code"]
        racers[1].post(f"races/{self.code}/join").raise_for_status()
        cluster.query(MAKE_RACERS_ACCOUNTS)  # Only accounts are rated.
        racers[0].post(f"races/{self.code}/start").raise_for_status()
        cluster.query(SKIP_THE_COUNTDOWN, self.code)
        game_ids = [each.get(f"races/{self.code}").json()["game"] for each in racers]
        game_ids += [each.start_game("daily") for each in soloists]
        self.players = [
            SteadyPlayer(visitor, game_id, cluster.line_of(game_id), servers)
            for visitor, game_id, servers in zip(
                self.visitors, game_ids, [cluster.servers, cluster.servers[::-1]] * 2, strict=True
            )
        ]
        self._threads = ThreadPoolExecutor(len(self.players))
        self._playing = [self._threads.submit(player.play) for player in self.players]
        self.wait_for_more_moves()

    def wait_for_more_moves(self):
        wanted = [player.acknowledged + 6 for player in self.players]

        def all_have_moved():
            for each in filter(lambda playing: playing.done(), self._playing):
                each.result()
            return all(p.acknowledged >= n for p, n in zip(self.players, wanted, strict=True))

        wait_until(all_have_moved, "every player to get acks")

    def finish(self):
        for player in self.players:
            player.may_finish.set()
        for playing in self._playing:
            playing.result()

    def check(self):
        """Every move is stored once, every result counts once, and the audit agrees."""
        for player in self.players:
            stored = self.cluster.query(
                "SELECT move FROM games_loggedmove WHERE game_id = %s ORDER BY seq", player.game_id
            )
            assert [move for (move,) in stored] == player.log
            assert (player.result["status"], player.result["standing"]) == ("won", "ranked")
        reader = self.visitors[0]
        wait_until(lambda: reader.get(f"races/{self.code}").json()["phase"] == "finished")
        assert len(self.cluster.query(RATED, self.code)) == 2
        board = reader.get("leaderboards/daily/classic/today").json()
        assert [(board["total"],)] == self.cluster.query(
            "SELECT count(*) FROM games_game WHERE mode = 'daily' AND status = 'won'"
        )
        audit = run_command("manage", "audit", **self.cluster.settings)
        assert audit.returncode == 0, audit.stdout + audit.stderr

    def close(self):
        for player in self.players:
            player.may_finish.set()
        self._threads.shutdown()
        for visitor in self.visitors:
            visitor.close()

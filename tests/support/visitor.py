"""An outside program's view of the site: the API and the sockets, over the network."""

import json

import httpx
from websockets.sync.client import connect

PATIENCE_S = 60


class Visitor:
    """One cookie jar. Point `url` at another server to carry the session there."""

    def __init__(self, url, verify=False):
        self.url = url
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE_S, verify=verify)
        self._sockets = []

    def get(self, route, **params):
        return self.http.get(f"{self.url}/api/v1/{route}", params=params)

    def post(self, route, **body):
        return self.http.post(f"{self.url}/api/v1/{route}", json=body, headers=self._csrf())

    def submit(self, path, **fields):
        """Post a page's form."""
        return self.http.post(self.url + path, data=fields, headers=self._csrf())

    def _csrf(self):
        token = self.cookie("csrf") or self.get("session").json()["csrf_token"]
        return {"X-CSRFToken": token, "Origin": self.url}

    def cookie(self, kind):
        """The value of the site's `session` or `csrf` cookie, whatever the release names it."""
        named = [value for name, value in self.http.cookies.items() if kind in name]
        return named[-1] if named else None

    def start_game(self, mode="practice", variant="classic", **choice):
        response = self.post("games", mode=mode, variant=variant, **choice)
        assert response.status_code == 200, response.text
        return response.json()["id"]

    def socket(self, path, kind=None, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        connection = connect(
            self.url.replace("http", "ws", 1) + path,
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=PATIENCE_S,
            close_timeout=1,
            **{"origin": self.url, "max_queue": None} | options,
        )
        self._sockets.append((kind or Socket)(connection.__enter__()))
        return self._sockets[-1]

    def open_game(self, game_id, **options):
        """The game's socket, once its first `state` has come."""
        game = self.socket(f"/ws/games/{game_id}/", GameSocket, **options)
        game.until("state")
        return game

    def close(self):
        for socket in self._sockets:
            socket.close()
        self.http.close()


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self, timeout=PATIENCE_S):
        self.heard.append(json.loads(self.connection.recv(timeout)))
        return self.heard[-1]

    def until(self, kind, where=lambda message: True):
        """Read on to the next message of this type that satisfies `where`."""
        while not ((message := self.receive())["type"] == kind and where(message)):
            pass
        return message

    def close(self):
        self.connection.close()


class GameSocket(Socket):
    state = None
    seq = 0

    def receive(self, timeout=PATIENCE_S):
        message = super().receive(timeout)
        if message["type"] == "state":
            self.state, self.seq = message, len(message["moves"])
        return message

    def send_move(self, move, seq=None):
        """Send the next move, or one at a given place, without waiting."""
        if seq is None:
            seq = self.seq = self.seq + 1
        self.send(type="move", seq=seq, move=move, epoch=self.state["epoch"])

    def play(self, *moves):
        """Send moves at once, and give their acks."""
        for move in moves:
            self.send_move(move)
        acks = [self.receive() for _ in moves]
        assert [ack["type"] for ack in acks] == ["ack"] * len(moves), acks
        return acks

    def win(self, line):
        """Play the rest of a winning line, and give the result."""
        self.play(*line[self.seq :])
        return self.until("result")

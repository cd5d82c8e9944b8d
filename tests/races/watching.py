"""Races over the network."""


def gather(host, *others, **options):
    """Open a room, bring the others in, and give its code."""
    code = host.post("races", **{"variant": "classic"} | options).json()["code"]
    for visitor in others:
        assert visitor.post(f"races/{code}/join").status_code == 200
    return code


def watch(visitor, code):
    """The race's socket, once its first `race` has come."""
    socket = visitor.socket(f"/ws/races/{code}/")
    socket.until("race")
    return socket


def racer(race, index):
    return race["racers"][index]

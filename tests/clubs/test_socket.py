"""The socket of a club's page, on the real server."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.factories import make_daily


def test_members_hear_that_something_changed_and_nobody_else_hears_anything(server, new_visitor):
    daily = make_daily()
    owner, member, stranger = new_visitor(), new_visitor(), new_visitor()
    club = owner.post("clubs", name="Dune Walkers").json()
    member.post("clubs/join", invite=club["invite"])
    path = f"/ws/clubs/{club['id']}/"

    def refusal(visitor, address):
        with pytest.raises(InvalidStatus) as refused:
            visitor.socket(address)
        return refused.value.response.status_code, bytes(refused.value.response.body)

    assert refusal(stranger, path) == refusal(stranger, "/ws/clubs/nosuchclub/")
    owners, members = owner.socket(path), member.socket(path)
    assert [socket.receive()["changed"] for socket in (owners, members)] == [False, False]

    owner.open_game(owner.start_game("daily")).win(daily.deal.line.split())
    assert members.receive() == {"type": "club", "changed": True, "watching": 2}
    assert member.get(f"clubs/{club['id']}/table/week").json()["rows"][0]["points"] == 50

    owner.post(f"clubs/{club['id']}/remove", player=member.get("session").json()["player"]["id"])
    assert members.until("error")["code"] == "no_club"
    with pytest.raises(ConnectionClosed) as closed:
        members.receive()
    assert closed.value.rcvd.code == 4403
    assert refusal(member, path) == refusal(stranger, path)

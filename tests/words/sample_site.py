"""A site with one of everything. Its players' names have no Latin word."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from players.following import follow
from players.models import Player
from tests.clubs.sample import club_samples
from tests.ghosts import haunting
from tests.races import racing
from tests.support.factories import make_account, make_daily, win_daily
from tests.tournaments import evening

MARKUP_IN_A_NAME = "q"
"""An element that no page has, unless a name was not escaped."""


class SampleSite(NamedTuple):
    account: Player
    guest: Player
    samples: dict[str, list]
    """Values for the routes' parameters, by name."""
    data: list[str]
    """What pages show that is in no language."""


def make_sample_site():
    account = make_account(f"<{MARKUP_IN_A_NAME}>Ада", email="ada@example.org")
    rival = make_account(f"<{MARKUP_IN_A_NAME}>Борис")
    guest = Player.objects.create_user(f"<{MARKUP_IN_A_NAME}>Гость", is_guest=True)
    follow(account, rival)

    today = timezone.now().date()
    past = make_daily(day=today - timedelta(days=2), index=1)
    daily = make_daily()
    make_daily("double")
    win_daily(rival, daily, time_ms=50_000)
    win_daily(guest, daily, time_ms=70_000)
    finished_race = racing.make_finished({rival: 40_000, account: None, guest: None}, public=True)
    races = [
        finished_race,
        racing.make_running(account, rival),
        racing.make_room(rival, public=True),
    ]
    challenge = haunting.make_challenge(rival)
    games = [
        win_daily(account, daily, wasted_moves=1),
        haunting.give_up(haunting.practice(account), after_moves=3),
        haunting.practice(account, "double"),
        haunting.play(haunting.attempt(account, challenge)),
        racing.game_of(finished_race, account),
    ]
    cup = f"<{MARKUP_IN_A_NAME}>Кубок"
    on_break = evening.make_lobby(rival, account, guest, name=cup)
    evening.play_round(on_break, {account: 50_000, guest: 0})
    tournaments = [
        evening.make_finished(account, {account: 40_000, rival: -2, guest: 0}, name=cup),
        evening.make_lobby(account, rival, name=cup, starts_at=timezone.now() + timedelta(days=1)),
        on_break,
    ]
    codes = [challenge.code, *(race.code for race in races)]
    samples = {
        **club_samples(account, rival, guest),
        "code": codes,
        "date": [today, past.date],
        "game_id": [game.pk for game in games],
        "key": ["stale"],
        "month": [f"{today:%Y-%m}"],
        "number": [1],
        "period": ["week", "month", "all"],
        "player_id": [account.pk, rival.pk, guest.pk],
        "seed": ["1"],
        "tournament_code": [each.code for each in tournaments],
        "uidb36": ["1"],
        "variant": ["classic"],
    }
    return SampleSite(account, guest, samples, data=codes)

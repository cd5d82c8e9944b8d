"""No model that points at a player is left out of merging, erasure and the download."""

from django.apps import apps

from players import holdings
from players.models import Player


def points_at_a_player(model):
    return any(
        field.related_model is Player or field.attname == "player_id"
        for field in model._meta.concrete_fields
    )


def test_every_model_that_points_at_a_player_is_in_one_holding():
    pointing = filter(points_at_a_player, apps.get_models(include_auto_created=True))
    held = [model for holding in holdings.in_order() for model in holding.models]
    assert sorted(held, key=str) == sorted(pointing, key=str)


def test_holdings_run_in_the_order_of_the_locks():
    names = [type(holding).__name__ for holding in holdings.in_order()]
    chain = ["Games", "Seats", "Ratings", "BoardRows", "UnclaimedGames"]
    assert [name for name in names if name in chain] == chain

from leaderboards.ratings import ledger
from leaderboards.ratings.models import Rating, RatingChange

_COLUMNS = ("player", "variant", "mu", "sigma", "points", "races", "wins")


def points(variant="classic"):
    return dict(Rating.objects.filter(variant=variant).values_list("player__name", "points"))


def snapshot():
    return (
        sorted(Rating.objects.values_list(*_COLUMNS)),
        sorted(RatingChange.objects.values_list("race", "gain", *_COLUMNS)),
    )


def assert_rebuilds_the_same():
    """To the last bit, and from the races alone."""
    before = snapshot()
    assert before != ([], [])
    Rating.objects.all().delete()
    RatingChange.objects.all().delete()
    ledger.rebuild()
    assert snapshot() == before

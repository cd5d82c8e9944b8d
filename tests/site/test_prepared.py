from datetime import timedelta

from django.utils import timezone

from dailies.models import Daily
from pyramid_web.prepared import prepared
from tests.support.factories import make_daily


def dailies_open(variant, since, at):
    dailies = Daily.objects.filter(deal__public_at__gt=at, date__gte=since, deal__purpose="daily")
    return dailies.exclude(variant=variant).select_related("deal").order_by("date", "variant")


def test_a_prepared_query_answers_as_the_plain_one_does(db, django_assert_num_queries):
    now, day = timezone.now(), timedelta(days=1)
    for ago in range(4):
        for variant in ("classic", "double"):
            make_daily(variant, now.date() - ago * day, ago)
    calls = [("classic", now.date(), now), ("double", (now - 9 * day).date(), now - 2 * day)]
    run = prepared(dailies_open)

    def facts(dailies):
        return [(each.pk, each.date, each.deal.public_at, each.deal.optimal) for each in dailies]

    for arguments in calls * 2:
        expected = facts(dailies_open(*arguments))
        with django_assert_num_queries(1):
            assert facts(run(*arguments)) == expected != []

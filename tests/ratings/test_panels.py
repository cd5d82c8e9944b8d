import re

import pytest
from django.template import RequestContext, Template
from django.utils.html import strip_tags

from players.models import Player
from tests.races.racing import make_finished
from tests.support.factories import make_account, make_guest

pytestmark = pytest.mark.django_db


@pytest.fixture
def panel(rf):
    def render(tag, subject, viewer=None):
        request = rf.get("/")
        request.user = viewer
        template = Template(f"{{% load ratings %}}{{% {tag} subject %}}")
        html = template.render(RequestContext(request, {"subject": subject}))
        labels = re.findall(r"aria-label=\"(.*?)\"", html, re.DOTALL)
        return " ".join(" ".join([strip_tags(html), *labels]).split())

    return render


def test_the_results_show_each_change_and_invite_a_guest(panel):
    ada, ben, guest = make_account("Ada"), make_account("Ben"), make_guest()
    race = make_finished({ben: None, guest: 40_000, ada: 50_000}, public=True)
    text = panel("race_ratings", race, guest)
    assert "Ada 1069? (provisional) +69 Ben 963? (provisional) −37" in text
    assert "Guests are not rated" in text
    assert "Make an account" in text
    assert "Make an account" not in panel("race_ratings", race, ada)


def test_the_results_say_why_a_public_race_was_not_rated(panel):
    times = {make_account("Ada"): 50_000, make_guest(): None}
    assert "was not rated" in panel("race_ratings", make_finished(times, public=True))
    assert panel("race_ratings", make_finished(times)) == ""


def test_a_profile_shows_rank_record_and_history(panel):
    ada, ben = make_account("Ada"), make_account("Ben")
    assert panel("player_ratings", ben) == ""
    for _ in range(5):
        make_finished({ada: 50_000, ben: None}, public=True)
    text = panel("player_ratings", ben)
    now = ben.rating_set.get().points
    assert f"Pyramid won 0 of 5 {now} 2" in text
    assert f"from 1000 at 0 to {now} at 5" in text
    assert "provisional" not in text

    Player.objects.filter(pk=ada.pk).update(is_active=False)
    assert f"Pyramid won 0 of 5 {now} 1" in panel("player_ratings", ben)

"""Names that nobody may choose, and the ordinary ones that they must not catch."""

import pytest

from about import details
from about.models import Details
from players import guests
from players.models import ListedWord, Player
from players.names import BadNameError
from players.screening import screen
from tests.clubs.clubbing import do, make_club, post
from tests.players.accounts import client_of, post_json, sign_in, sign_up, who
from tests.support.factories import make_account, make_guest
from tests.tournaments import evening

pytestmark = pytest.mark.usefixtures("db")

REFUSED = {
    "kept for the site": (
        "Admin|ADMIN|Adm1n|Аdmin|A d m i n|admin123|Site Admin|AdminBob|Pyramid Arena Staff|"
        "PyramidArena|Pyrarnid Arena|Moderator Sue|Staff|Arena Support|The Arena Open|M0d|"
        "Official|Arena Official"
    ),
    "address": (
        "spam.com|SPAM.COM|win-big.casino|www.x|http://x|spam。com|spam . com|spam dot com|"
        "spam[.]net|spam.cоm|t.me/spam|bit.ly|ｓｐａｍ．ｃｏｍ|a@b.example"
    ),
    "does not allow": (
        "Fuck|fuckyou|xXfuckXx|F U C K|f.u.c.k|Fück|Sh1t Head|BigCunt|ASSHOLE99|a$$hole|"
        "Ass Hole|Hijo de puta|Arschloch|オナニー王|Ьitch|fu ck|whore|Dickhead|xXpussyXx"
    ),
}
ORDINARY = (
    "Scunthorpe|Dick Butt|Cassandra|Ana L.|Anaïs|Matsushita|Yoshitaka|Hancock|Essex Girl|Therapist|"
    "Badminton|Staff Room|Solar System|Dr.No|J.Love|St. Louis|A.J. Cook|Concha|Mose|"
    "Cono Sur|Titus|Penistone|Classic Bass|Jazz Trio|Pyramid Fan|The Team|Modesto|Semen Petrov|"
    "José|Müller|ファンタジー|ベネディック|さくら|Борис|محمد|Agent 455|Thumping Win|Pls help"
)


@pytest.mark.parametrize("reason", REFUSED)
def test_refused_names(reason):
    def said(name):
        try:
            screen(name, is_person=True)
        except BadNameError as refusal:
            return str(refusal.message)
        return ""

    assert [name for name in REFUSED[reason].split("|") if reason not in said(name)] == []


def passes(name, is_person=True):
    try:
        screen(name, is_person=is_person)
    except BadNameError:
        return False
    return True


def test_ordinary_names_pass():
    made_up = (f"{word} 69" for word in (*guests._MOODS, *guests._CREATURES))
    assert [name for name in (*ORDINARY.split("|"), *made_up) if not passes(name)] == []


def test_the_hosts_own_words(client):
    admin = client_of(Player.objects.create_superuser("Admin", "x"))
    for word, use in ("Mr Bean", "block"), ("zork", "anywhere"), ("Sexy", "allow"), ("!?", "block"):
        admin.post("/admin/players/listedword/add/", {"word": word, "use": use})
    assert ListedWord.objects.count() == 3
    assert not any(map(passes, ["MR. BEAN", "MrBean 2", "Megaz0rker"]))
    assert all(map(passes, ["Mr Beanstalk", "Bean", "Sexy Sadie"]))


def test_the_hosts_name_for_the_site_is_no_players_but_may_be_a_clubs():
    details.remember(Details(name="Oak School"))
    assert passes("Oak School", is_person=False)
    assert passes("Oak School Sam")
    assert not passes("0ak School")
    assert not passes("Oak School Staff", is_person=False)


def test_every_way_to_choose_a_name_is_screened(client):
    ada = make_account("Ada")
    club, cup = make_club(ada), evening.make_lobby(ada)
    assert "kept for the site" in sign_up(client, "Admin").text
    refusals = [
        post_json(client, "session/name", name="Admin"),
        post(ada, "clubs", name="spam.com"),
        post(ada, f"clubs/{club.pk}/settings", name="spam.com"),
        post(ada, "tournaments", name="spam.com", variant="classic", rounds=1),
        post(ada, f"tournaments/{cup.code}/change", name="spam.com"),
    ]
    assert [each.json()["code"] for each in refusals] == ["bad_name"] * 5
    assert Player.objects.count() == 1


def test_names_that_are_stored_keep_working(client):
    old, guest = make_account("Admin"), make_guest()
    sign_in(client, "Admin")
    assert who(client) == old
    guest.name = "spam.com"
    guest.save()
    sign_up(client_of(guest), "spam.com")
    assert not Player.objects.get(name="spam.com").is_guest

    club, cup = make_club(old, name="Zork"), evening.make_lobby(old, name="Zork")
    ListedWord.objects.create(word="zork")
    assert do(old, club, "settings", name="Zork", by="moves") == "ok"
    assert post(old, f"tournaments/{cup.code}/change", rounds=3).status_code == 200

"""The big screen, which is opened once and never touched."""

from playwright.sync_api import expect

from races import starting
from races.models import Race
from tests.browser.table_driver import TouchDriver
from tests.browser.test_accessibility import AXE_SCRIPT, FINDINGS
from tests.races.racing import stock_deals, wind_on
from tests.support.browser import PHONE

TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shown(screen, selector):
    return screen.locator(f"{selector}:visible")


def tile(screen, name):
    return shown(screen, ".screen-tile").filter(has_text=name)


def step(screen, rank):
    return shown(screen, f".screen-steps > [data-rank='{rank}']")


def skip_countdown(screen):
    expect(shown(screen, ".screen-countdown")).to_be_visible()
    wind_on(Race.objects.get(finished_at=None), starting.COUNTDOWN.total_seconds())


def faults(screen):
    screen.evaluate(AXE_SCRIPT)
    return screen.evaluate(FINDINGS)


def test_a_race_from_the_link_to_the_podium_and_on_through_a_restart(new_page, start_server):
    line = stock_deals(2)[0].line.split()
    server = start_server()
    teacher, screen = new_page(base_url=server.url), new_page(base_url=server.url, **TELEVISION)
    teacher.goto("/races/")
    press(teacher, "Open a room")
    press(teacher, "Host without racing")
    expect(teacher.get_by_role("heading", name="Waiting for racers")).to_be_visible()
    screen.goto(teacher.get_by_role("link", name="Show it on a big screen").get_attribute("href"))
    expect(screen.get_by_role("heading", name="Who will be first?")).to_be_visible()
    assert screen.get_by_role("img", name="QR code").bounding_box()["width"] > 600

    names = ["Ada", "<b>Ben</b>", "Cyrus"]
    ada, ben, cy = phones = [new_page(base_url=server.url, **PHONE) for _ in names]
    for phone, name in zip(phones, names, strict=True):
        phone.goto("http://" + screen.locator(".screen-address").text_content())
        press(phone, "Join the race")
        press(phone, "Change your name")
        phone.get_by_role("textbox", name="Your name").fill(name)
        press(phone, "Save")
        press(phone, "I’m ready")
    expect(shown(screen, ".screen-names [data-ready]")).to_have_text(names)
    expect(teacher.get_by_text("It begins when you start it.")).to_be_visible()
    assert faults(screen) == []

    press(teacher, "Start now")
    expect(shown(screen, ".screen-countdown")).to_be_visible()
    tables = [TouchDriver(phone).wait_until_dealt() for phone in phones]
    for table, moves in zip(tables, (0, 12, 6), strict=True):
        table.play(line[:moves])
        table.wait_until_saved()
    taken = sum(place.isdigit() for move in line[:12] for place in move.split("+"))
    expect(tile(screen, "Ben")).to_contain_text(f"1 <b>Ben</b>{taken}/28")
    expect(screen.locator("[data-card]")).to_have_count(0)
    assert sum(tile(screen, name).bounding_box()["width"] for name in names) > 1800
    for table in tables:
        table.control("Give up").click()
        table.page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(step(screen, 1)).to_contain_text("<b>Ben</b>")
    expect(step(screen, 2)).to_contain_text("Cyrus")
    expect(shown(screen, ".screen-place")).to_have_text(["–Ada0/28"])
    assert faults(screen) == []

    for page in (teacher, *phones):
        expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    server.kill()
    expect(screen.get_by_text("Connection lost")).to_be_visible()
    server.start()
    for page in (teacher, ada, cy):
        with page.expect_navigation():  # They are seated in this order.
            press(page, "Rematch")
    press(teacher, "Start now")
    expect(shown(screen, ".screen-tile bdi")).to_have_text(["Ada", "Cyrus"])
    expect(screen.locator(".screen-caption")).to_have_text("Race 2")
    expect(screen.locator(".screen-address b")).to_have_text(Race.objects.get(number=2).code)
    expect(screen.get_by_text("Connection lost")).to_be_hidden()
    for page in (teacher, screen, ada, ben, cy):
        page.errors[:] = [each for each in page.errors if "ERR_CONNECTION" not in each]


def test_a_tournament_from_the_link_to_the_podium(new_page, new_visitor):
    lines = [deal.line.split() for deal in stock_deals(3)]
    organiser, screen = new_visitor(), new_page(**TELEVISION)
    code = organiser.post("tournaments", name="<i>Cup", variant="classic", rounds=3).json()["code"]
    screen.goto(f"/tournament/{code}/screen/")
    expect(screen.get_by_role("heading", level=1)).to_have_text("<i>Cup")
    players = {name: new_visitor() for name in ("Ada", "Ben", "Cyrus")}
    for name, player in players.items():
        player.post("session/name", name=name)
        player.post(f"tournaments/{code}/join")
    expect(shown(screen, ".screen-names li")).to_have_text(list(players))

    def play_round(number, *finishers):
        organiser.post(f"tournaments/{code}/next-round")
        skip_countdown(screen)
        expect(screen.locator(".screen-caption")).to_have_text(f"Round {number} of 3")
        for name in finishers:
            game_id = players[name].get(f"tournaments/{code}").json()["game"]
            players[name].open_game(game_id).win(lines[number - 1])
            if name == finishers[0]:
                expect(tile(screen, name)).to_contain_text("cleared")
                expect(screen.get_by_text("1 of 3 has cleared it")).to_be_visible()

    play_round(1, "Ada", "Ben", "Cyrus")
    expect(screen.get_by_role("heading", name="After round 1 of 3")).to_be_visible()
    expect(shown(screen, ".screen-place")).to_have_text(["1Ada75", "2Ben50", "3Cyrus25"])
    expect(screen.get_by_role("img", name="QR code")).to_be_visible()
    assert faults(screen) == []
    play_round(2, "Ben", "Cyrus", "Ada")
    expect(tile(screen, "Ben")).to_have_text("1Ben▲1+75125")
    expect(tile(screen, "Ada")).to_have_text("2Ada▼1+25100")
    organiser.post(f"tournaments/{code}/finish")
    expect(screen.get_by_role("heading", name="Ben wins")).to_be_visible()
    for rank, name, points in ((1, "Ben", 125), (2, "Ada", 100), (3, "Cyrus", 75)):
        expect(step(screen, rank)).to_have_text(f"{name}{rank}{points} points")

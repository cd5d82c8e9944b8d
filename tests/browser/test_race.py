"""Races as players see them: each in a browser context of their own."""

import re

import pytest
from playwright.sync_api import expect

from races import lobby, starting
from races.models import MAX_RACERS, Race
from testbed.waiting import wait_until
from tests.browser.table_driver import KeyDriver, TableDriver, TouchDriver
from tests.races.racing import make_room, stock_deals, wind_on
from tests.races.watching import gather
from tests.support.browser import PHONE
from tests.support.factories import make_deal, make_guest


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab_to(page, name):
    """Reach a button by the Tab key, and press it."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_visible()
    for _ in range(15):
        if button.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reached {name}.")


def name_of(page):
    return page.request.get("/api/v1/session").json()["player"]["name"]


def lobby_rows(page):
    return page.get_by_role("list", name="Racers").get_by_role("listitem")


def rival(page, name, among="Rivals"):
    return page.get_by_role("list", name=among).get_by_role("listitem").filter(has_text=name)


def news(page):
    return page.locator("[data-part=race-news]")


def standings_read_out(page):
    page.keyboard.press("l")
    return news(page).text_content()


def cleared_by(moves):
    return sum(place.isdigit() for move in moves for place in move.split("+"))


def test_three_friends_from_the_invitation_to_a_rematch(new_page):
    deal, _ = stock_deals(2)
    line = deal.line.split()
    host, phone, keys = new_page(), new_page(**PHONE), new_page()
    # The phone's clock is an hour fast.
    phone.add_init_script("{ const now = Date.now; Date.now = () => now() + 3_600_000; }")

    host.goto("/races/")
    press(host, "Open a room")
    link = host.get_by_role("button", name="Copy link").get_attribute("data-copy")
    phone.goto(link)
    expect(phone.get_by_role("heading", name=f"{name_of(host)} invites you")).to_be_visible()
    press(phone, "Join the race")
    keys.goto(link.lower())
    tab_to(keys, "Join the race")
    expect(host.locator(".lobby-racers [data-connected]")).to_have_count(3)
    ada, ben, cy = map(name_of, (host, phone, keys))

    press(host, "I’m ready")
    press(phone, "I’m ready")
    expect(news(keys)).to_contain_text(f"{ben} is ready.")
    tab_to(keys, "I’m ready")
    expect(phone.locator(".track-count")).to_have_text(re.compile(r"^[1-5]$"))
    tables = TableDriver(host), TouchDriver(phone), KeyDriver(keys)
    for table in tables:
        table.wait_until_dealt()

    tables[1].play(line[:12])
    tables[1].wait_until_saved()
    expect(rival(host, ben)).to_contain_text(f"{cleared_by(line[:12])}/28")
    phone.reload()
    tables[1].wait_until_dealt()
    expect(tables[1].counter).to_have_text("12")
    expect(phone.locator("[data-part=clock]")).not_to_have_text("0:00")
    expect(phone.locator(".room-position")).to_have_text("1st of 3")
    assert phone.evaluate("document.documentElement.scrollHeight") == 640
    tables[1].play(line[12:])
    expect(phone.get_by_role("heading", name="Cleared in")).to_be_focused()
    expect(news(keys)).to_contain_text(f"{ben} cleared it in")

    tables[2].play(line[:6])
    expect(rival(phone, cy, "Standings")).to_contain_text(f"{cleared_by(line[:6])}/28")
    # The key reads out the last news that this page has had, which may be behind the phone's.
    wait_until(lambda: f"2nd, you, {cleared_by(line[:6])} cards." in standings_read_out(keys))
    keys.keyboard.press("g")
    expect(keys.get_by_role("alertdialog")).to_be_visible()
    keys.keyboard.press("Tab")
    keys.keyboard.press("Enter")
    expect(rival(host, cy)).to_contain_text("gave up")
    tables[0].control("Give up").click()
    host.get_by_role("alertdialog").get_by_role("button", name="Give up").click()

    told = {phone: "You came 1st of 3.", keys: "You came 2nd of 3.", host: "you have no place."}
    for page, place in told.items():
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"{ben} wins in")
        expect(page.get_by_text(place)).to_be_visible()
    expect(host.locator(".race-places tbody bdi")).to_have_text([ben, cy, ada])
    expect(host.locator(".chart-line")).to_have_count(3)

    tab_to(keys, "Rematch")
    expect(host.get_by_text("A rematch has been called.")).to_be_visible()
    press(phone, "Rematch")
    press(host, "Rematch")
    for page in (host, phone, keys):
        expect(lobby_rows(page)).to_have_count(3)
        assert page.url.endswith(Race.objects.get(number=2).get_absolute_url())
    expect(lobby_rows(keys).filter(has_text=ada)).to_contain_text("host")
    expect(host.locator(".race-score .leads")).to_have_text(f"1 won by {ben}")


def test_the_host_runs_the_lobby_and_a_removed_racer_watches(new_page, new_visitor):
    (deal,) = stock_deals()
    host, guest, bot = new_page(), new_page(**PHONE), new_visitor()
    host.goto("/races/")
    host.get_by_label("Public").check()
    guest.goto("/races/")
    press(host, "Open a room")
    press(guest, "Join")
    press(guest, "Change your name")
    guest.get_by_role("textbox", name="Your name").fill("Nefertari")
    press(guest, "Save")
    host.get_by_label("Time limit").select_option("3 min")
    expect(guest.locator(".table-title")).to_contain_text("3 min limit")
    code = Race.objects.get().code
    bot.post(f"races/{code}/join")

    press(host, "Remove Nefertari")
    press(host, "Remove")
    expect(guest.get_by_role("heading", name="The host removed you")).to_be_visible()
    press(host, "Start now")

    expect(guest.get_by_role("heading", name="This race has begun")).to_be_visible()
    expect(guest.get_by_role("link", name="Find another race")).to_be_visible()
    wind_on(Race.objects.get(), starting.COUNTDOWN.total_seconds())
    game = bot.open_game(bot.get(f"races/{code}").json()["game"])
    result = game.win(deal.line.split())
    assert result["status"] == "won"
    expect(guest.locator(".watch-racers [data-state=won]")).to_contain_text("cleared")
    expect(guest.locator("[data-card]")).to_have_count(0)


def test_a_computer_rival_is_raced_to_the_end(new_page):
    (deal,) = stock_deals()
    page = new_page(**PHONE)
    page.goto("/races/")
    press(page, "Open a room")
    expect(page.get_by_text("Difficulty: Easy")).to_be_visible()
    press(page, "Add a computer")
    press(page, "Remove Novice Bot")
    page.get_by_label("The computer rival’s level").select_option("Expert")
    press(page, "Add a computer")
    expect(lobby_rows(page)).to_have_text([re.compile("you"), re.compile("Expert Bot computer")])
    race = Race.objects.get(difficulty="easy")
    press(page, "I’m ready")

    table = TouchDriver(page)
    table.wait_until_dealt()
    expect(rival(page, "Expert Bot")).to_contain_text(re.compile(r"[1-9]\d*/28"), timeout=60_000)
    table.play(deal.line.split())
    expect(page.locator(".race-outcome")).to_be_visible(timeout=60_000)
    expect(page.locator(".race-places tbody bdi")).to_have_count(2)
    expect(page.locator(".race-places")).to_contain_text("Expert Bot")
    race.refresh_from_db()
    assert race.hurried


def test_a_quick_racer_who_waits_alone_is_offered_a_computer(new_page):
    stock_deals()
    page = new_page(**PHONE)
    page.clock.install()
    page.goto("/races/")
    press(page, "Quick race")
    expect(page.get_by_role("heading", name="Waiting for a rival")).to_be_visible()
    page.clock.run_for(10_000)
    press(page, "Race a computer")
    expect(rival(page, "Novice Bot")).to_be_visible()


def test_a_quick_racer_practises_until_a_rival_comes(new_page, new_visitor):
    stock_deals()
    for index in range(2):
        make_deal(index=index + 1, spare=True)
    page = new_page(**PHONE)
    page.clock.install()
    page.goto("/races/")
    press(page, "Quick race")
    expect(page.get_by_role("heading", name="Waiting for a rival")).to_be_visible()
    page.clock.run_for(10_000)
    press(page, "Practise while you wait")
    race = Race.objects.get()
    page.wait_for_url(f"**/race/{race.code}/practice/*/")
    table = TouchDriver(page).wait_until_dealt()
    with page.expect_navigation(url=f"**/race/{race.code}/practice/*/"):
        press(page, "New deal")
    table.wait_until_dealt().play("d")
    assert table.saved_log() == ["d"]

    assert new_visitor().post("races/quick", variant="classic").json() == {"code": race.code}
    page.wait_for_url(f"**{race.get_absolute_url()}")
    expect(page.locator("[data-part=track]")).to_be_visible()
    page.go_back()
    page.wait_for_url(f"**{race.get_absolute_url()}")


def test_a_racer_whose_join_is_answered_after_the_start_gets_a_table(page):
    host = make_guest()
    race = make_room(host)
    held = []
    page.route("**/join", lambda route: held.append(route))
    page.goto(race.get_absolute_url())
    press(page, "Join the race")
    while not held:
        page.wait_for_timeout(20)
    answer = held[0].fetch()
    lobby.start(race, host)
    expect(page.locator("[data-part=watch]")).to_be_visible()
    wind_on(race, starting.COUNTDOWN.total_seconds())
    held[0].fulfill(response=answer)
    TableDriver(page).wait_until_dealt()


def test_a_full_room_says_so_until_a_seat_comes_free(page, new_visitor):
    stock_deals()
    host = new_visitor()
    race = Race.objects.get(code=gather(host))
    for _ in range(MAX_RACERS - 1):
        race.racers.create(player=make_guest())
    page.goto("/races/")
    page.get_by_label("Room code").fill(f"{race.code[:3]} {race.code[3:]}".lower())
    press(page, "Go to the room")
    expect(page.get_by_role("heading", name="This room is full")).to_be_visible()
    expect(page.get_by_role("link", name="Find another race")).to_be_visible()
    host.post(f"races/{race.code}/leave")
    press(page, "Join the race")
    press(page, "Leave")
    expect(page.get_by_role("heading", name="Open rooms")).to_be_visible()


def test_a_quick_racer_s_page_finds_a_rival_who_waits_elsewhere(page):
    stock_deals()
    page.clock.install()
    page.goto("/races/")
    press(page, "Quick race")
    expect(page.get_by_role("heading", name="Waiting for a rival")).to_be_visible()
    rival_room = make_room(host := make_guest(), public=True)
    lobby.set_ready(rival_room, host, ready=True)
    page.clock.run_for(3000)
    page.wait_for_url(f"**{rival_room.get_absolute_url()}")
    expect(page.locator("[data-part=track]")).to_be_visible()

    page.goto("/deal/classic/1/")
    notice = page.get_by_role("complementary", name="You have a race under way.").bounding_box()
    table = page.locator("main").bounding_box()
    assert (table["y"], table["y"] + table["height"]) == pytest.approx(
        (notice["height"], page.viewport_size["height"])
    )
    page.get_by_role("link", name="Return").click()
    page.wait_for_url(f"**{rival_room.get_absolute_url()}")


def test_a_quick_racer_who_lost_the_seat_with_the_connection_is_seated_again(page):
    stock_deals(2)
    sockets = []
    page.route_web_socket("**/ws/races/**", lambda ws: sockets.append((ws, ws.connect_to_server())))
    page.goto("/races/")
    press(page, "Quick race")
    expect(page.get_by_role("heading", name="Waiting for a rival")).to_be_visible()
    race = Race.objects.get()
    lobby.join(race, make_guest())
    expect(lobby_rows(page)).to_have_count(2)
    seat = race.racers.get(quick=True)
    # The connection goes silent first, so that the page hears nothing of the loss.
    for end in sockets[0]:
        end.on_message(lambda _: None)
    lobby.leave(race, seat.player)
    with page.expect_response("**/races/quick"):
        sockets[0][0].close()
    expect(page.get_by_role("button", name="Cancel ready")).to_be_visible()
    assert race.racers.get(quick=True).pk != seat.pk

"""The queue and the history, as a moderator reads and presses them."""

from bs4 import BeautifulSoup

QUEUE = "/admin/moderation/report/"


def cards(client):
    return BeautifulSoup(client.get(QUEUE).text, "html.parser").select("form.host-card")


def waiting(client):
    return [card["aria-label"] for card in cards(client)]


def buttons(card):
    return [button.text for button in card.select("button")]


def press(client, card, label):
    fields = {
        "item": card.find("input", attrs={"name": "item"})["value"],
        "remedy": card.find("button", string=label)["value"],
    }
    return client.post(QUEUE, fields, follow=True)


def history(client):
    page = BeautifulSoup(client.get("/admin/admin/logentry/").text, "html.parser")
    return [
        [cell.text for cell in row.select("td")[1:]] for row in page.select("#result_list tbody tr")
    ]

"""What a person does on the account pages, through Django's test client."""

from django.contrib.auth import get_user
from django.test import Client

from tests.support.factories import PASSWORD


def client_of(player):
    client = Client()
    client.force_login(player)
    return client


def who(client):
    """The player whom the client's cookie stands for, if anyone."""
    player = get_user(client)
    return player if player.is_authenticated else None


def sign_up(client, name, password=PASSWORD, **more):
    fields = {"username": name, "password1": password, "password2": password}
    return client.post("/account/signup/", fields | more)


def sign_in(client, name, password=PASSWORD, **request):
    return client.post("/account/login/", {"login": name, "password": password}, **request)


def post_json(client, route, **body):
    return client.post(f"/api/v1/{route}", body, content_type="application/json")


def ban(admin_client, player, action="ban"):
    fields = {"action": action, "_selected_action": [player.pk]}
    return admin_client.post("/admin/players/player/", fields)

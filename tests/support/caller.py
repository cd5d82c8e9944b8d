from django.test import Client


class Caller:
    """A kind of event's API and page, as one player or as a visitor who has no session yet."""

    kind = "race"

    def __init__(self, player=None):
        self.player = player
        self.client = Client()
        if player:
            self.client.force_login(player)

    def post(self, route, **body):
        return self.client.post(f"/api/v1/{route}", body or "", content_type="application/json")

    def act(self, event, action, **body):
        return self.post(f"{self.kind}s/{event}/{action}", **body)

    def refusal(self, event, action, **body):
        response = self.act(event, action, **body)
        return response.status_code, response.json().get("code")

    def see(self, event):
        return self.client.get(f"/api/v1/{self.kind}s/{event}").json()

    def page(self, event, rest=""):
        return self.client.get(f"/{self.kind}/{event}/{rest}")

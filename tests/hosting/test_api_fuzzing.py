"""Schemathesis against the site's own OpenAPI description, on the real server."""

import pytest
import schemathesis
from django.apps import apps
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from pyramid_site.api import api
from tests.support.factories import make_daily, make_deal, make_guest, win_daily

DESCRIPTION = api.get_openapi_schema(path_prefix="/api/v1/")
ROUTES = [(method, path) for path, item in DESCRIPTION["paths"].items() for method in item]


def everything_stored():
    """Without what chores write meanwhile: the boards' counts, and the server's lease."""
    return {
        model._meta.label: list(model.objects.order_by("pk").values_list())
        for model in apps.get_models()
        if model._meta.app_label in ("players", "games", "races", "ghosts")
        and model._meta.label != "races.Lease"
    }


@pytest.fixture
def known(visitor):
    """Real values for the paths, so that requests get further than a 404."""
    make_daily("double")
    game = win_daily(make_guest(), make_daily())
    make_deal(purpose="race", spare=True)
    return {
        "game_id": visitor.start_game("daily"),
        "code": visitor.post("races", variant="classic").json()["code"],
        "player_id": game.player_id,
        "variant": "classic",
        "date": "today",
    }


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_no_request_gets_a_500_and_no_refusal_changes_anything(
    server, visitor, known, method, path
):
    schema = schemathesis.openapi.from_dict(dict(DESCRIPTION))
    operation = schema[path][method]
    cookies = dict(visitor.http.cookies)
    modes = schemathesis.GenerationMode
    has_input = operation.body or operation.query or operation.path_parameters
    cases = operation.as_strategy(generation_mode=modes.POSITIVE)
    if has_input:
        cases |= operation.as_strategy(generation_mode=modes.NEGATIVE)

    @settings(max_examples=16, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(case=cases, is_known=st.booleans())
    def send(case, is_known):
        if is_known:
            case.path_parameters = {n: known.get(n, v) for n, v in case.path_parameters.items()}
        case.cookies = cookies
        before = everything_stored()
        response = case.call(server.url, headers={"X-CSRFToken": visitor.cookie("csrf")})
        case.validate_response(response, checks=[not_a_server_error, response_schema_conformance])
        if response.status_code >= 400 or method == "get":
            assert everything_stored() == before

    send()

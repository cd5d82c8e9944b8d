"""Every answer names the release of the scripts, so that a page left open learns of an upgrade."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from pyramid_site import static_files

Handler = Callable[[HttpRequest], HttpResponse]


def naming_release(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Pyramid-Release"] = static_files.version()
        return response

    return respond

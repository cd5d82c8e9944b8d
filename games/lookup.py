from django.utils.translation import gettext as _

from games.models import Game
from pyramid_web.refusals import NotFoundError


def get_game(game_id: str) -> Game:
    game = Game.objects.select_related("deal", "player").filter(pk=game_id).first()
    if game is None:
        raise NotFoundError("no_game", _("There is no such game."))
    return game

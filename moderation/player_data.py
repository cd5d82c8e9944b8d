from typing import Any

from django.db.models import Q

from moderation import reports
from moderation.models import Evidence, Origin, Report
from players import holdings
from players.models import Player


@holdings.register
class Reports(holdings.Holding):
    stage = holdings.Stage.BOARDS
    models = (Report,)

    def merge(self, guest: Player, account: Player) -> None:
        Report.objects.filter(reporter=guest).update(reporter=account)
        Report.objects.filter(player=guest).update(player=account)

    def erase(self, player: Player) -> None:
        Report.objects.filter(
            Q(reporter=player) | Q(player=player) | Q(game__player=player)
        ).delete()
        Evidence.objects.filter(game__player=player).delete()
        Origin.objects.filter(game__player=player).delete()

    def export(self, player: Player) -> dict[str, Any]:
        """Those that they sent. Who reported them is not theirs to know."""
        return {
            "reports": [
                {
                    "about": reports.kind_of(each.subject),
                    "reason": each.reason,
                    "note": each.note,
                    "created_at": each.created_at,
                }
                for each in Report.objects.filter(reporter=player).order_by("pk")
            ]
        }

from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import MAX_NAME_LENGTH, Club
from games.models import Deal
from pyramid_engine.variants import VARIANTS, Variant
from races import codes
from races.models import MAX_IN_A_ROUND, Race

MIN_ENTRANTS = 2
MAX_ENTRANTS = MAX_IN_A_ROUND
MAX_ROUNDS = 12
PODIUM = 3


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    BREAK = "break"
    FINISHED = "finished"


class Tournament(models.Model):
    """Lock it after any player, game, club or race."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, default=codes.new_code)
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    is_public = models.BooleanField(default=False, help_text="It is the site's own.")
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised"
    )
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, related_name="tournaments", help_text="For them alone."
    )
    screen_key = models.CharField(
        max_length=codes.KEY_LENGTH, blank=True, help_text="Opens a club's to a big screen."
    )
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="again")

    variant = models.CharField(max_length=16)
    difficulty = models.CharField(max_length=16, blank=True, help_text="Empty for any.")
    rounds = models.PositiveSmallIntegerField()
    limit_s = models.PositiveIntegerField()
    starts_at = models.DateTimeField(null=True, help_text="As planned. Null: when it is told to.")
    break_s = models.PositiveIntegerField(null=True, help_text="Null: rounds begin when told to.")

    race = models.OneToOneField(
        Race, models.PROTECT, null=True, related_name="+", help_text="Of its latest round."
    )
    next_deal = models.OneToOneField(Deal, models.PROTECT, null=True, related_name="+")
    next_round_at = models.DateTimeField(null=True, help_text="Set while the clock is to begin it.")
    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now, help_text="Its plan or its phase.")
    attended_at = models.DateTimeField(default=timezone.now, help_text="By an organiser.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["starts_at"], condition=Q(is_public=True), name="one_public_tournament"
            )
        ]
        indexes = [
            models.Index(
                fields=["next_round_at"], condition=Q(finished_at=None), name="open_tournaments"
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/tournament/{self.code}/"

    @property
    def screen_url(self) -> str:
        """Only for those who may see the tournament: a club's holds its key."""
        key = f"?key={self.screen_key}" if self.screen_key else ""
        return f"{self.get_absolute_url()}screen/{key}"

    @property
    def title(self) -> str:
        return public_title() if self.is_public else self.name

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def round(self) -> int:
        """The latest to have begun, or 0."""
        return self.race.number if self.race else 0

    @property
    def rounds_finished(self) -> int:
        return self.race.number - (self.race.finished_at is None) if self.race else 0

    @property
    def phase(self) -> Phase:
        """It follows from stored times, so no process has to be alive to change it."""
        if self.finished_at:
            return Phase.FINISHED
        if self.race is None:
            return Phase.LOBBY
        return Phase.BREAK if self.race.finished_at else Phase(self.race.phase)

    @property
    def is_between_rounds(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.BREAK)

    @property
    def has_round_to_come(self) -> bool:
        return self.finished_at is None and self.round < self.rounds


def public_title() -> str:
    return _("The Arena Open")


class Round(models.Model):
    """Its race holds everything else: the number, the field, the games and the places."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="played")
    race = models.OneToOneField(Race, models.PROTECT, related_name="round")


class Result(NamedTuple):
    """An entrant's in one round."""

    points: int
    clear_ms: int | None


class Entrant(models.Model):
    """Written only while its tournament's row is held."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    joined_at = models.DateTimeField(default=timezone.now)
    withdrawn = models.BooleanField(default=False, help_text="They are in no later field.")
    barred = models.BooleanField(default=False, help_text="An organiser removed them.")

    # These follow from the rounds' games. `tally` writes them.
    scores = models.JSONField(default=list, help_text="A `Result` a round; null if not in it.")
    place = models.PositiveSmallIntegerField(null=True, help_text="Once it has finished.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player")
        ]

    @property
    def results(self) -> list[Result | None]:
        """As far as the last finished round that they were in."""
        return [score and Result(*score) for score in self.scores]

    @property
    def points(self) -> int:
        return sum(result.points for result in self.results if result)

    @property
    def has_trophy(self) -> bool:
        """A place on the podium has to be earned with a card, however few the others were."""
        return self.place is not None and self.place <= PODIUM and self.points > 0

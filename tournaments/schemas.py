"""The bodies of the API's requests and answers."""

from typing import Annotated, Any

from ninja import Field, Schema
from pydantic import AwareDatetime, BaseModel, StrictInt

from clubs.newcomers import Newcomer
from pyramid_engine.solver.verdicts import Difficulty
from pyramid_web.api import VariantKey
from races.rooms import LONGEST_LIMIT_S, SHORTEST_LIMIT_S
from tournaments.limits import LONGEST_BREAK_S, SHORTEST_BREAK_S
from tournaments.models import MAX_ROUNDS, Phase

RoundNumber = Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS)]
Limit = Annotated[StrictInt, Field(ge=SHORTEST_LIMIT_S, le=LONGEST_LIMIT_S)]
Break = Annotated[StrictInt, Field(ge=SHORTEST_BREAK_S, le=LONGEST_BREAK_S)]

Moment = Annotated[str, Field(json_schema_extra={"format": "date-time"})]


class Options(BaseModel):
    difficulty: Difficulty | None = Field(None, description="Null for any winnable deal.")
    limit_s: Limit | None = Field(None, description="A round's: 600 if null, or 1200 for `double`.")
    starts_at: AwareDatetime | None = Field(None, description="Null: the organiser starts it.")
    break_s: Break | None = Field(
        None, description="Null: the organiser begins each round; or 60, with `starts_at`."
    )


class NewTournament(Options, Newcomer):
    name: str
    variant: VariantKey
    rounds: RoundNumber
    club: str | None = Field(None, description="The id of a club that the caller organises.")


class Changes(Options):
    """What is left out stays as it is."""

    name: str | None = None
    variant: VariantKey | None = None
    rounds: RoundNumber | None = None

    def given(self) -> dict[str, Any]:
        """Only an option can be cleared."""
        return {
            name: value
            for name, value in self.model_dump(exclude_unset=True).items()
            if value is not None or name in Options.model_fields
        }


class WhichRound(BaseModel):
    round: RoundNumber | None = Field(None, description="With it, a late repeat does nothing.")


class EntrantRemoval(BaseModel):
    entrant: StrictInt = Field(ge=1, lt=2**63, description="An `id` in the standings.")


class TournamentCode(Schema):
    code: str


class StandingBody(BaseModel):
    id: int
    rank: int
    name: str
    points: int = Field(description="Of finished rounds.")
    clears: int
    time_ms: int = Field(description="Over those clears.")
    rank_before: int | None = Field(description="Before the last finished round, if they had one.")
    round_points: int | None = Field(description="In the last finished round, if they were in it.")
    withdrawn: bool


class TournamentBody(BaseModel):
    code: str
    name: str
    public: bool = Field(description="It is the site's own.")
    club_only: bool
    organiser: str | None
    variant: VariantKey
    difficulty: Difficulty | None
    rounds: int
    limit_s: int
    break_s: int | None
    plan: str = Field(description="Its variant, difficulty, rounds and limit, in words.")
    starts_at: Moment | None = Field(description="As planned.")
    phase: Phase
    round: int = Field(description="The latest to have begun, or 0.")
    race: str | None = Field(description="That round's code, for `/ws/races/CODE/`.")
    round_starts_at: Moment | None
    round_ends_at: Moment | None
    cut_short: bool = Field(description="The organiser has ended that round early.")
    next_round_at: Moment | None = Field(description="If the clock is to begin it.")
    unattended: bool = Field(description="Any entrant may begin the next round.")
    again: str | None = Field(description="The code of the tournament that was run after it.")
    entrants: list[str] = Field(description="The next round's field, in order of joining.")
    standings: list[StandingBody]
    me: int | None = Field(description="The caller's `id` in the standings.")
    entered: bool = Field(description="The caller has joined, and not withdrawn.")
    removed: bool
    organising: bool
    game: str | None = Field(description="The caller's game in that round.")


class ResultRow(BaseModel):
    rank: int
    name: str
    points: int
    clears: int
    time_ms: int
    rounds: list[int | None] = Field(description="Points by round; null for one they were not in.")


class ResultsBody(BaseModel):
    rows: list[ResultRow]
    text: str = Field(description="The same, for a group chat.")

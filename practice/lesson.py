"""The lesson: an ending for each of the tips that are worth most, with one tempting way to lose."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.reviews.words.coaching import TIPS
from pyramid_engine.cards import PACK
from pyramid_engine.layout import Layout
from pyramid_engine.position import Position
from pyramid_engine.review.tips import Tip
from pyramid_engine.variants import CLASSIC

_GAP = "."


@dataclass(frozen=True)
class Exercise:
    tip: Tip
    title: StrOrPromise
    task: StrOrPromise
    why: StrOrPromise
    pyramid: str
    """From the apex, with a slash between rows and a dot where a card has gone."""
    waste: str = ""
    stock: str = ""
    pass_number: int = CLASSIC.passes

    @property
    def advice(self) -> StrOrPromise:
        return TIPS[self.tip]

    @property
    def position(self) -> Position:
        """The cards that it does not name have been taken."""
        places = self.pyramid.replace("/", " ").split()
        piles = [*self.waste.split(), *self.stock.split()]
        size = CLASSIC.pyramid_size
        named = [*places, *[_GAP] * (size - len(places)), *piles]
        taken = (str(card) for card in PACK if str(card) not in named)
        deck = [next(taken) if name == _GAP else name for name in named]
        return Position(
            layout=Layout.from_names(CLASSIC, [*deck, *taken]),
            pyramid=sum(1 << place for place, name in enumerate(places) if name != _GAP),
            talon=tuple(range(size, len(named))),
            drawn=len(self.waste.split()),
            pass_number=self.pass_number,
        )

    def to_json(self) -> dict[str, object]:
        layout, pyramid, talon, drawn, pass_number = self.position
        gone = [at for at in range(len(layout.deck)) if not (pyramid >> at & 1 or at in talon)]
        return {
            "variant": layout.variant.key,
            "deck": layout.names(),
            "talon": talon,
            "drawn": drawn,
            "pass": pass_number,
            "taken": gone,
        }


EXERCISES = (
    Exercise(
        Tip.CHOOSE_PARTNER,
        title=gettext_lazy("Choose the partner"),
        task=gettext_lazy("The free 6 can go with either 7. Clear the pyramid."),
        why=gettext_lazy("The 7 on the left covered the other 6, so it had to go first."),
        pyramid="Ks / 2d Jc / 6h Qs Ad / 7c . 6s 7d",
    ),
    Exercise(
        Tip.LET_IT_WAIT,
        title=gettext_lazy("Let a pair wait"),
        task=gettext_lazy("The 10 on the waste can take a 3 now. Should it? Clear the pyramid."),
        why=gettext_lazy("The left 3 covered the other 10, so only the waste could take it."),
        pyramid="Kc / Tc 5s / 3h Kd 3d / Qd Ac . .",
        waste="8h Ts",
    ),
    Exercise(
        Tip.COUNT_PARTNERS,
        title=gettext_lazy("Count the partners"),
        task=gettext_lazy("All four 4s are in sight. Which can take the 9 at the apex?"),
        why=gettext_lazy("All the pyramid covers the apex, so its partner comes from outside."),
        pyramid="9s / 4c 9h / 9d Kh 4d / 4s 2c Jd 9c / 6d 7h . . .",
        waste="4h",
        stock="5d Tc 8s Qh 3s As",
        pass_number=2,
    ),
)

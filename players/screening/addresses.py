"""Web and email addresses in a name."""

import re
from functools import cache

from players.names import look_key

# Not every ending there is: Dr.No and J.Love are names.
_ENDINGS = (
    "app bet biz casino cc club cn co com de dev es eu fr gg info io jp link live ly me net online "
    "org ru shop site store top tv uk us vip win xxx xyz"
).split()
_PLAINEST_ENDINGS = ("com", "net", "org")
_OTHER_DOTS = str.maketrans("\N{IDEOGRAPHIC FULL STOP}\N{MIDDLE DOT}", "..")


def holds_address(name: str) -> bool:
    return bool(_address().search(look_key(name.translate(_OTHER_DOTS)).replace("i", "l")))


@cache
def _address() -> re.Pattern[str]:
    any_ending, plainest = (
        "|".join(map(look_key, each)).replace("i", "l") for each in (_ENDINGS, _PLAINEST_ENDINGS)
    )
    return re.compile(
        rf"://|\bwww ?\.|\w\.[a-z]{{2,}}/\w|\w@\w+\.\w"
        rf"|\w{{2}}[(\[]?\.[)\]]?({any_ending})\b"
        rf"|\w[ (\[]*(\.|,|\bdot\b)[ )\]]*({plainest})\b"
    )

"""Obscene and hateful names: glin-profanity's lists, and the host's own words."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from players.models import ListedWord
from players.screening.spelling import readings, reduced

_ORDINARY = (
    "3p asno bastinado bbw bigblack bonze bs butt concha cornhole cumming dick domination escort "
    "fratze girlon guro hardcore heroína hoe hooker infierno ische jellydonut kimme lolita lümmel "
    "maciza marica martillo mf mufti negro pis poof poon poppen pussycat quim rosette s&m "
    "santorum scat schiesser scunthorpe semen shota shrimping simp skeet sm snatch snowballing "
    "spunk tiedup trio twinkie xx "
    "いたずら ウェブカメラ カント グロ ゲイの男性 ディック なめ ハードコア ファンタジー フック "
    "ユダヤ人 ラティーナ ラバー レズビアン 両刀 女子高生 女王様 幼児 支配"
).split()
"""Those lists would catch them, but they are also names or everyday words."""
_LONG = 7
"""A word this long seldom lies within another by chance."""
_LONG_IN_JAPANESE = 4
_SHORT_BUT_UNMISTAKABLE = "bitch cunt faggot fuck nigga nigger pussy wanker whore".split()
_NOT_ON_THOSE_LISTS = "bigdick dickhead fag hitler kkk shitface".split()


class _Words(NamedTuple):
    whole: frozenset[str]
    anywhere: frozenset[str]


def is_blocked(name: str) -> bool:
    own = {use: set[str]() for use in ListedWord.Use}
    for word, use in ListedWord.objects.values_list("word", "use"):
        own[ListedWord.Use(use)].add(reduced(word))
    allowed, usual = own[ListedWord.Use.ALLOW], _usual()
    whole = (usual.whole | own[ListedWord.Use.BLOCK]) - allowed
    anywhere = (usual.anywhere | own[ListedWord.Use.BLOCK_ANYWHERE]) - allowed
    if reduced(name) in own[ListedWord.Use.BLOCK_NAME] | own[ListedWord.Use.BLOCK]:
        return True
    innocent = allowed | {*map(reduced, _ORDINARY)}
    for words in readings(name):
        for word in words:
            if word in whole or (word not in innocent and any(each in word for each in anywhere)):
                return True
        for run in _runs(words):
            phrase = "".join(run)
            if phrase in anywhere or phrase in own[ListedWord.Use.BLOCK]:
                return True
            # Short words run together by chance, as in "Ana L".
            if phrase in whole and (len(phrase) >= _LONG or len(phrase) == len(run)):
                return True
    return False


def _runs(words: list[str]) -> Iterator[list[str]]:
    for start in range(len(words)):
        for end in range(start + 2, len(words) + 1):
            yield words[start:end]


def _stands_out(word: str) -> bool:
    """Whether it may be refused within another. An inflected one often lies in an innocent word."""
    return len(word) >= _LONG and word.isalpha() and not word.endswith(("ing", "s"))


@cache
def _usual() -> _Words:
    from glin_profanity.data.dictionary import dictionary

    def plain(words: Iterable[str]) -> set[str]:
        kept = {reduced(word) for word in words if "*" not in word}
        return kept - {"", *map(reduced, _ORDINARY)}

    latin = plain([*dictionary.get_words("spanish"), *dictionary.get_words("german")])
    english = [*dictionary.get_words("english"), *_NOT_ON_THOSE_LISTS]
    japanese = dictionary.get_words("japanese")
    long = [
        *(word for word in english if _stands_out(word)),
        *(word for word in japanese if len(word) >= _LONG_IN_JAPANESE),
    ]
    return _Words(
        whole=frozenset(latin | plain([*english, *japanese])),
        anywhere=frozenset(plain([*long, *_SHORT_BUT_UNMISTAKABLE])),
    )

"""Names that share a stem: "ERK1/2", "Smad2 and 3", "IL-2 and -4", "IKKα/β", "Smad1-3"."""

import re
from functools import lru_cache

_ENDING = r"(?:\d{1,3}[A-Za-z]?|(?:alpha|beta|gamma|delta|epsilon|[α-ω])\d?|[A-Ea-e]|I{1,3}|IV)"
_JOINT = r"(?:/|,? (?:and/or|and|or|&) |, ?)"
_MORE = re.compile(rf"{_JOINT}(?!a )[-‐]?({_ENDING})(?!\w|[-.‐][\w(])")
_LIST = re.compile(rf"(.{{2,40}}?)({_ENDING})((?:{_MORE.pattern})+)")
_RANGE = re.compile(r"(.{2,40}?)(?<!\d)(\d\d?)[-–](\d\d?)")
# After a name, a further number is more often an amount: "Smad2 and 3 other proteins".
_GOES_ON = re.compile(
    rf"(?:{_MORE.pattern}){{1,8}}(?![,/]\d| ?(?:%|[µμmnk]?(?:[Mgl]|Da|m)\b)"
    r"| (?:other|more|new|novel|of|out|h|min|hours|days|weeks|months|years|patients|cases|times)\b)"
)


def end_of_list(text: str, end: int) -> int:
    """Where the endings stop that follow a name in the text."""
    found = _GOES_ON.match(text, end)
    return found.end() if found else end


@lru_cache(10_000)
def expansions(name: str) -> list[str]:
    """The names that it stands for, or none."""
    if (found := _RANGE.fullmatch(name)) and int(found[3]) - int(found[2]) < 10:
        return [f"{found[1]}{number}" for number in range(int(found[2]), int(found[3]) + 1)]
    if not (found := _LIST.fullmatch(name)):
        return []
    stem, endings = re.sub(r"(?<=\w\w)s(?= $)", "", found[1]), [found[2], *_MORE.findall(found[3])]
    if endings[0][0].isdigit() and not any(ending[0].isdigit() for ending in endings[1:]):
        stem, endings[0] = stem + endings[0][:-1], endings[0][-1]  # STAT5A/B
    alike = len({(ending[0].isdigit(), ending[0].isupper()) for ending in endings}) == 1
    return [stem + ending for ending in endings] if alike else []

"""From mentions to the names that may be partners: aliases joined, descriptions left out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ppimine.abbreviations import abbreviates
from ppimine.document import Document
from ppimine.words import name_key

_ALSO_CALLED = (
    r"(?:(?:also|hereafter|formerly)\s+)?(?:known\s+as|called|named|termed|referred\s+to\s+as)"
)
_ASIDE_OPENS = re.compile(rf"(?:\s+(?:protein|gene)s?)?\s*[(\[]\s*(?:{_ALSO_CALLED}\s+|or\s+)?")
_ASIDE_GOES_ON = re.compile(rf"[,;]\s*{_ALSO_CALLED}\s+")
_ASIDE_CLOSES = re.compile(r"\s*[)\]]")
# "E3 ubiquitin ligase" says what kind of protein something is, and "SH2" what part, not which.
_GENERIC = re.compile(
    r"(?i:(?:(?:E[123]|ubiquitin|protein|serine|threonine|ser|thr|tyrosine|receptor|non|small|RING"
    r"|nuclear|transcription|growth|molecular|conjugating|cysteine|finger|zinc|membrane|guanine"
    r"|nucleotide|exchange|GTPase|activating|oncogenic|adapt[oe]r|scaffold|cell|surface|ligase"
    r"|(?:[DR]NA|[AG]TP|calcium|lipid)[\s-]binding|domain|containing|basic|helix|loop|leucine"
    r"|zipper|(?:anti-?|pro-?)?apoptotic|ribosomal|mitochondrial|inner|outer|inhibitor)"
    r"[\s/-]+)*"
    r"(?:kinase|phosphatase|ligase|receptor|factor|GTPase|ATPase|protease|enzyme|chaperone|zymogen"
    r"|cytokine|chemokine|protein|complex|helicase|deubiquitinase|(?:acetyl|methyl)transferase)s?)"
    r"|E3|(?:E[123]|GAP|TF)s|(?:GEF|RTK|DUB|SH[23]|PDZ)s?|TM\d+"
)
# Beside another name, a name that ends so only describes it: "the prolyl isomerase Pin1".
_CLASS = re.compile(
    r"(?:[a-zP]ase|protein|factor|enzyme|transporter|channel|exchanger|adapt[oe]r|molecule"
    r"|subunit|complex|GAP|GEF|\bMAPK+|\bCDK)s?$"
)
_BESIDE = re.compile(r"\s+(?:family\s+)?")
# So does one that ends so and makes a phrase with "a": "SulA, a cell division protein".
_INDEFINITE = re.compile(r"\ban?\s+(?:(?:novel|new|putative|conserved)\s+)?$")
_PHRASE_ENDS = re.compile(r"[,.;)]|\s+(?:that|which|whose|with|and|in|of|for)\b")


@dataclass(frozen=True, slots=True)
class Name:
    """One protein at one place. "Fas ligand (FasL)" is one name, reported as "Fas ligand"."""

    start: int
    end: int
    mentions: tuple[int, ...]  # more than one only where mentions overlap
    keys: frozenset[str]  # its IDs, its spellings, and their abbreviations in the document


@dataclass(frozen=True, slots=True)
class _Group:
    start: int
    end: int
    first: tuple[int, ...]
    aliases: tuple[int, ...]


def names_of(document: Document) -> list[Name]:
    groups = _without_descriptions(document, list(_groups(document)))
    spellings = [[document.mentions[i].text for i in g.first + g.aliases] for g in groups]
    meaning: dict[str, str] = {}
    for texts in spellings:
        short, *others = sorted(texts, key=len)
        meaning |= {name_key(long): name_key(short) for long in others if abbreviates(short, long)}
    names = []
    for group, texts in zip(groups, spellings, strict=True):
        keys = set(map(name_key, texts))
        keys |= {meaning[key] for key in keys if key in meaning}
        keys.update(filter(None, (document.mentions[i].id for i in group.first)))
        names.append(Name(group.start, group.end, group.first, frozenset(keys)))
    return names


def _groups(document: Document) -> Iterator[_Group]:
    """Group each mention with those that overlap it, or that follow it alone in brackets."""
    text = document.text
    named = (item for item in enumerate(document.mentions) if not _GENERIC.fullmatch(item[1].text))
    spans = sorted((mention.start, mention.end, index) for index, mention in named)
    indices = tuple(index for _, _, index in spans)
    at = 0
    while at < len(spans):
        start, end, _ = spans[at]
        aside = at + 1
        while aside < len(spans) and spans[aside][0] < end:
            end, aside = max(end, spans[aside][1]), aside + 1
        stop = aside
        if aside < len(spans) and _ASIDE_OPENS.fullmatch(text, end, spans[aside][0]):
            last = aside
            while last + 1 < len(spans) and _ASIDE_GOES_ON.fullmatch(
                text, spans[last][1], spans[last + 1][0]
            ):
                last += 1
            if closing := _ASIDE_CLOSES.match(text, spans[last][1]):
                end, stop = closing.end(), last + 1
            elif _either_abbreviates(text[start:end], text[spans[aside][0] : spans[aside][1]]):
                end, stop = spans[aside][1], aside + 1
        yield _Group(start, end, indices[at:aside], indices[aside:stop])
        at = stop


def _either_abbreviates(one: str, other: str) -> bool:
    return abbreviates(one, other) or abbreviates(other, one)


def _without_descriptions(document: Document, groups: list[_Group]) -> list[_Group]:
    descriptions = {group for group in groups if _is_indefinite(document.text, group)}
    for pair in pairwise(groups):
        if _BESIDE.fullmatch(document.text, pair[0].end, pair[1].start):
            classes = [g for g in pair if _CLASS.search(document.mentions[g.first[0]].text)]
            if len(classes) == 1:
                descriptions.update(classes)
    return [group for group in groups if group not in descriptions]


def _is_indefinite(text: str, group: _Group) -> bool:
    """One word ("a telomerase") or an alias in brackets still names the protein."""
    name = text[group.start : group.end]
    return bool(
        len(name.split()) > 1
        and _CLASS.search(name)
        and _INDEFINITE.search(text, max(group.start - 20, 0), group.start)
        and _PHRASE_ENDS.match(text, group.end)
    )

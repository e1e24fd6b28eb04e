"""What a sentence is reported to state: each thing once, in its most specific type."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from ppimine.document import Interaction, Mention
from ppimine.words import name_key

_SIGNED = {"activation", "inhibition"}


def distinct(found: Sequence[Interaction], mentions: Sequence[Mention]) -> list[Interaction]:
    """The statements, in order, that no other one about the same two proteins makes needless."""
    rivals: dict[Hashable, list[Interaction]] = defaultdict(list)
    for statement in found:
        rivals[_subject(statement, mentions)].append(statement)
    kept = {id(statement) for group in rivals.values() for statement in _best(group)}
    return [statement for statement in found if id(statement) in kept]


def _subject(statement: Interaction, mentions: Sequence[Mention]) -> Hashable:
    a, b = (mentions[i].id or name_key(mentions[i].text) for i in (statement.a, statement.b))
    partners = (a, b) if statement.directed else frozenset((a, b))
    return statement.sentence, partners, statement.negated, statement.speculative


def _best(group: list[Interaction]) -> Iterable[Interaction]:
    best: dict[str, Interaction] = {}
    for statement in sorted(group, key=lambda statement: -statement.score):
        if not any(_contradicts(statement, better) for better in best.values()):
            best.setdefault(statement.type, statement)
    general = best.pop("regulation", None)
    if general and not any(other.score >= min(general.score, 0.5) for other in best.values()):
        best["regulation"] = general
    return best.values()


def _contradicts(one: Interaction, other: Interaction) -> bool:
    return (one.a, one.b) == (other.a, other.b) and {one.type, other.type} == _SIGNED

"""The lines of brat's standoff format, which the BioNLP shared tasks use too."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ppimine.errors import PpimineError
from ppimine.readers.annotated.records import Term

_OFFSETS = re.compile(r"(\d{1,15}) (\d{1,15})")


@dataclass(frozen=True)
class Event:
    kind: str
    trigger: str
    arguments: tuple[tuple[str, str], ...]

    def role(self, name: str) -> list[str]:
        return [target for role, target in self.arguments if role == name]


@dataclass
class Standoff:
    id: str
    text: str
    terms: dict[str, Term] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    modifiers: set[tuple[str, str]] = field(default_factory=set)  # (Negation, E1)
    equivalents: list[list[str]] = field(default_factory=list)
    relations: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # the kind, the terms
    references: dict[str, list[str]] = field(default_factory=dict)  # each term's IDs

    def add(self, line: str) -> None:
        """Blank lines and notes are passed over."""
        if not line.strip() or line.startswith("#"):
            return
        try:
            key, body, *text = line.split("\t", 2)
            self._add(key, "".join(text).strip(), *body.split())
        except (ValueError, IndexError, TypeError) as error:
            raise PpimineError("no line of brat's standoff format") from error

    def identified_terms(self) -> Iterator[tuple[str, Term]]:
        for key, term in self.terms.items():
            yield key, replace(term, details={"id": ";".join(self.references.get(key, ()))})

    def _add(self, key: str, text: str, head: str, *rest: str) -> None:
        if key[0] == "T":
            found = [_OFFSETS.findall(part)[0] for part in " ".join(rest).split(";")]
            self.terms[key] = Term.of(head, [(int(a), int(b)) for a, b in found], text, {})
        elif key[0] == "E":
            kind, trigger = head.split(":")
            self.events[key] = Event(kind, trigger, tuple(map(_argument, rest)))
        elif key[0] == "R":
            self.relations[key] = head, [target for _, target in map(_argument, rest)]
        elif key[0] in "AM":
            if " ".join(rest[1:]).lower() not in ("false", "no"):
                self.modifiers.add((head, rest[0]))
        elif key[0] == "N":
            term, entry = (re.sub("^(?:Annotation|Referent):", "", item) for item in rest)
            self.references.setdefault(term, []).append(entry)
        elif key[0] != "*":
            raise ValueError(key)
        elif head == "Equiv":
            self.equivalents.append(list(rest))
        else:  # a symmetric and transitive relation, which has no key of its own
            self.relations[f"*{len(self.relations)}"] = head, list(rest)


def _argument(item: str) -> tuple[str, str]:
    role, target = item.split(":")
    return role.rstrip("0123456789"), target

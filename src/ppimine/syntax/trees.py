"""Constituency trees."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

Result = TypeVar("Result")

ROOT = "ROOT"
_PENN = re.compile(r"\(([^\s()]+) +([^\s()]+) *\)|(\()([^\s()]*)|\)", re.ASCII)

# The labels of the phrases that span exactly the tokens from start to end, the outermost first.
Brackets = Mapping[tuple[int, int], Sequence[str]]


@dataclass(frozen=True, slots=True)
class Tree:
    """A phrase, or a leaf: the tag of the token at `start`. Only lexicalised trees have heads."""

    label: str
    start: int
    end: int
    children: tuple["Tree", ...] = ()
    head: str = ""

    def nodes(self) -> Iterator["Tree"]:
        """Every node, parents before their children, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def brackets(self) -> dict[tuple[int, int], list[str]]:
        """The phrases under this node."""
        found = defaultdict(list)
        for node in self.nodes():
            if node.children and node is not self:
                found[node.start, node.end].append(node.label)
        return dict(found)

    def enclosing(self, first: int, last: int) -> "Tree":
        """The smallest phrase that holds both tokens."""
        node = self
        while inner := [
            c for c in node.children if c.children and c.start <= first and last < c.end
        ]:
            node = inner[0]
        return node

    def fold(self, combine: Callable[["Tree", list[Result]], Result]) -> Result:
        """`combine(node, its children's results)`, from the leaves up, at any depth."""
        results: dict[int, Result] = {}
        for node in reversed(list(self.nodes())):
            results[id(node)] = combine(node, [results[id(child)] for child in node.children])
        return results[id(self)]

    def pruned(self, leaves: Container[int]) -> "Tree":
        """With only the leaves at these places. Phrases left empty go too."""

        def kept(node: Tree, children: list[list[Tree]]) -> list[Tree]:
            if not children and node.start in leaves:
                return [node]
            return [phrase(node.label, list(chain(*children)))] if any(children) else []

        return self.fold(kept)[0]

    def __str__(self) -> str:
        def written(node: Tree, children: list[str]) -> str:
            return f"({node.label} {' '.join(children)})" if children else node.label

        return self.fold(written)


def phrase(label: str, children: Sequence[Tree]) -> Tree:
    return Tree(label, children[0].start, children[-1].end, tuple(children))


def from_brackets(tags: Sequence[str], brackets: Brackets) -> Tree:
    """The tree, under ROOT, of brackets that do not cross."""
    built: list[Tree] = []
    closing = defaultdict(list)
    for start, end in sorted(brackets, reverse=True):
        closing[end].append(start)
    for place, tag in enumerate(tags):
        built.append(Tree(tag, place, place + 1))
        for start in closing[place + 1]:
            for label in reversed(brackets[start, place + 1]):
                first = next(i for i, node in enumerate(built) if node.start == start)
                built[first:] = [phrase(label, built[first:])]
    return phrase(ROOT, built)


def from_penn(text: str) -> tuple[list[str], Tree]:
    """The words and tree of Penn Treebank brackets, without function tags or empty elements."""
    words: list[str] = []
    open_: list[tuple[str, list[Tree]]] = [(ROOT, [])]
    for tag, word, opening, label in _PENN.findall(text):
        if opening:
            open_.append((re.split("[-=]", label)[0], []))
        elif not tag:
            label, children = open_.pop()
            open_[-1][1].extend([phrase(label, children)] if label and children else children)
        elif tag != "-NONE-":
            open_[-1][1].append(Tree(tag, len(words), len(words) + 1))
            words.append(word)
    return words, phrase(ROOT, open_[0][1])

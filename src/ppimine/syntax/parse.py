"""What the parser gives for a sentence."""

from dataclasses import dataclass

from ppimine.syntax.trees import Tree


@dataclass(frozen=True, slots=True)
class Parse:
    """`governors[i]` is the place of the word that word i depends on, or -1 for the root."""

    words: tuple[str, ...]
    tags: tuple[str, ...]
    lemmas: tuple[str, ...]
    governors: tuple[int, ...]
    relations: tuple[str, ...]
    tree: Tree

    def path(self, a: int, b: int) -> tuple[list[int], list[int]]:
        """The shortest dependency path: from `a` up to its top, and from under that down to `b`."""
        up, down = self._ancestry(a), self._ancestry(b)
        while len(up) > 1 and len(down) > 1 and up[-2] == down[-2]:
            del up[-1], down[-1]
        return up, down[-2::-1]

    def _ancestry(self, word: int) -> list[int]:
        line = [word]
        while self.governors[line[-1]] >= 0:
            line.append(self.governors[line[-1]])
        return line

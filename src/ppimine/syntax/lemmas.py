"""A lemma as a rule for a word's ending: "3:y" turns "studies" into "study"."""

from os.path import commonprefix


def lemma_rule(word: str, lemma: str) -> str:
    word, lemma = word.lower(), lemma.lower()
    shared = len(commonprefix([word, lemma]))  # noqa: RUF071 (by character is meant)
    return f"{len(word) - shared}:{lemma[shared:]}"


def apply_rule(word: str, rule: str) -> str:
    word = word.lower()
    dropped, _, added = rule.partition(":")
    return word[: max(len(word) - int(dropped), 0)] + added or word

"""Accuracy of the bundled int8 models on raw text.

    python benchmarks/accuracy.py DATA [MODEL]

Interactions are scored on RegulaTome, mentions and their IDs on GNormPlus and NLM-Gene, pairs of
IDs on BioCreative VI, and whole sentences on challenge.jsonl, which is model-labelled.
MODEL is a pair scorer's folder, in place of the bundled.
"""

import gzip
import json
import re
import sys
from collections import defaultdict
from operator import eq
from pathlib import Path

from ppimine import Document, Extractor
from ppimine.words import plain

CHALLENGE = Path(__file__).with_name("challenge.jsonl")
THRESHOLDS = (0.3, 0.5, 0.7, 0.9)


def labelled(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def words(name: str) -> str:
    """Runs of letters and of digits, without case, plural endings or Greek script."""
    spelled = re.sub(r"[α-ωΑ-Ω]", lambda letter: f" {plain(letter[0])} ", name).lower()
    return " ".join(re.sub(r"(?<=...)s$", "", run) for run in re.findall(r"\d+|[a-z]+", spelled))


def names_match(one: str, other: str) -> bool:
    """Equal but for spaces, or for two more words, unless these make it IL-2 or its receptor."""
    if one.replace(" ", "") == other.replace(" ", ""):
        return True
    short, long = sorted((one, other), key=lambda name: name.count(" "))
    close = long.count(" ") - short.count(" ") <= 2 and len(short.replace(" ", "")) > 2
    return close and bool(re.search(rf"\b{short}\b(?! \d| receptor\b)", long))


def pairs_match(one: tuple[str, str], other: tuple[str, str]) -> bool:
    return any(all(map(names_match, one, order)) for order in (other, other[::-1]))


def figures(sets: list[tuple[set, set]], match=eq) -> dict[str, float]:
    """From what was found and what is labelled in each document."""

    def matched(sides: list[tuple[set, set]]) -> float:
        hits = [any(match(x, y) for y in ys) for xs, ys in sides for x in xs]
        return 100 * sum(hits) / len(hits)

    precision, recall = matched(sets), matched([both[::-1] for both in sets])
    f1 = 2 * precision * recall / (precision + recall)
    return {"precision": precision, "recall": recall, "F1": f1}


def interactions(
    documents: list[Document], records: list[dict], threshold: float
) -> dict[str, float]:
    """Distinct pairs of names that interact physically, by document."""
    sets = []
    for document, record in zip(documents, records, strict=True):
        names = [mention.text for mention in document.mentions]
        found = [(names[i.a], names[i.b]) for i in document.interactions if i.score >= threshold]
        sides = (found, record["name_pairs"])
        sets.append(tuple({tuple(sorted(map(words, pair))) for pair in side} for side in sides))
    return figures(sets, pairs_match)


def mentions(extractor: Extractor, records: list[dict]) -> dict[str, float]:
    """Exact spans."""
    documents = extractor.extract(record["text"] for record in records)
    found = ({(mention.start, mention.end) for mention in d.mentions} for d in documents)
    return figures(list(zip(found, (set(map(tuple, r["mentions"])) for r in records), strict=True)))


def genes(extractor: Extractor, records: list[dict]) -> dict[str, float]:
    """Distinct NCBI Gene IDs, by document."""
    documents = extractor.extract(record["text"] for record in records)
    found = ({mention.id for mention in d.mentions if mention.taxon} for d in documents)
    return figures(list(zip(found, (identifiers(r["genes"]) for r in records), strict=True)))


def gene_pairs(extractor: Extractor, records: list[dict]) -> dict[str, float]:
    """Only some true pairs are labelled, so there is no precision."""
    documents = extractor.extract(record["text"] for record in records)
    found = (
        {frozenset(d.mentions[i].id for i in (x.a, x.b)) for x in d.interactions} for d in documents
    )
    labels = (set(map(identifiers, record["gene_pairs"])) for record in records)
    return {"recall": figures(list(zip(found, labels, strict=True)))["recall"]}


def identifiers(numbers: list[str]) -> frozenset[str]:
    return frozenset(f"ncbigene:{number}" for number in numbers)


def passes(extractor: Extractor, case: dict) -> bool:
    """`present` pairs have just their types and direction; `absent` pairs are not reported.

    A semicolon separates the names of one partner.
    """
    (document,) = extractor.extract(case["text"])
    found, wanted = defaultdict(set), defaultdict(set)
    for statement in document.interactions:
        a, b = (words(document.mentions[i].text) for i in (statement.a, statement.b))
        found[frozenset((a, b))].add((statement.type, a if statement.directed else None))
    named = {name for pair in found for name in pair}
    for *partners, kind in case.get("present", []):
        a, b = (max(map(words, names.split(";")), key=named.__contains__) for names in partners)
        wanted[frozenset((a, b))].add((kind, None if kind == "binding" else a))
    absent = [tuple(map(words, pair)) for pair in case.get("absent", [])]
    return (
        all(found.get(pair) == kinds for pair, kinds in wanted.items())
        and not any(pairs_match(tuple(pair), other) for pair in found for other in absent)
        and not any(mention.text in case.get("no_mention", []) for mention in document.mentions)
    )


def measure(data: Path, model: str | None = None) -> dict[str, dict[str, float]]:
    extractor, results = Extractor(model), {}
    pairs = labelled(data / "dev/regulatome.jsonl.gz")
    physical = Extractor(model, min_score=min(THRESHOLDS), physical=True)
    documents = list(physical.extract(record["text"] for record in pairs))
    for threshold in THRESHOLDS:
        results[f"regulatome, from {threshold}"] = interactions(documents, pairs, threshold)
    for name in ("gnormplus", "nlm-gene"):
        records = labelled(data / f"dev/{name}.jsonl.gz")
        results[f"{name}, mentions"] = mentions(extractor, records)
        results[f"{name}, genes"] = genes(extractor, records)
    results["bc6"] = gene_pairs(extractor, labelled(data / "dev/bc6.jsonl.gz"))
    cases = [passes(extractor, case) for case in labelled(CHALLENGE)]
    return results | {"challenge": {"passed": 100 * sum(cases) / len(cases)}}


if __name__ == "__main__":
    for name, scores in measure(Path(sys.argv[1]), *sys.argv[2:]).items():
        print(f"{name}: " + ", ".join(f"{key} {value:.1f}" for key, value in scores.items()))

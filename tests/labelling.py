"""Small labelled corpora for the tests, with names marked as [KEAP1]."""

import re
from itertools import combinations
from random import Random

from lxml import etree

from ppimine.relations.pairs import Pair

NAMES = "KEAP1 NRF2 MDM2 TP53 JAK2 STAT3 GRB2 SOS1 CDK4 RB1 BAX BCL2".split()
# Each with its pairs that interact.
SENTENCES = [
    ("[{}] binds [{}] in {} cells.", {(0, 1)}),
    ("[{}] interacts directly with [{}] in {} extracts.", {(0, 1)}),
    ("[{}] and [{}] were measured in {} patients.", set()),
    ("We stained for [{}] or [{}] in {} sections.", set()),
    ("Unlike [{}], [{}] binds [{}] in {} lysates.", {(1, 2)}),
]


def marked(text):
    """The text without its brackets, which may be nested, and their spans in order."""
    spans, opened, plain = [], [], ""
    for part in re.split(r"([\[\]])", text):
        if part == "[":
            opened.append(len(plain))
        elif part == "]":
            spans.append((opened.pop(), len(plain)))
        else:
            plain += part
    return plain, tuple(sorted(spans))


def pair(text, first=0, second=1):
    plain, spans = marked(text)
    return Pair(plain, spans, spans[first], spans[second])


def write_corpus(path, name="toy", documents=12, seed=0):
    random, root = Random(seed), etree.Element("corpus", source=name)
    for number in range(documents):
        document = etree.SubElement(root, "document", id=f"{name}.d{number}")
        for template, positive in SENTENCES:
            names = random.sample(NAMES, template.count("["))
            text, spans = marked(template.format(*names, random.randrange(10**6)))
            sentence = etree.SubElement(document, "sentence", text=text)
            for i, (start, end) in enumerate(spans):
                etree.SubElement(sentence, "entity", id=f"e{i}", charOffset=f"{start}-{end - 1}")
            for a, b in combinations(range(len(spans)), 2):
                label = str((a, b) in positive)
                etree.SubElement(sentence, "pair", e1=f"e{a}", e2=f"e{b}", interaction=label)
    etree.ElementTree(root).write(path, pretty_print=True)
    return path

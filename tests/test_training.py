import numpy as np
import pytest
from marking import marked

from ppimine import Document, read
from ppimine.models import ASSETS
from ppimine.readers.annotated.records import Term
from ppimine.readers.annotated.standoff import Event, Standoff
from ppimine.relations.onepass.inputs import LABELS, MOODS
from ppimine.training.corpora.held_out import HeldOut
from ppimine.training.onepass.events import event_examples
from ppimine.training.onepass.regulatome import regulatome_examples, settle
from ppimine.training.tagger.examples import separated


def labels(example):
    return {
        (*example.pairs[row][:: -1 if LABELS[label][1] else 1], LABELS[label][0], MOODS[mood + 1])
        for row, label, mood in np.argwhere(example.targets[..., 1:])
    }


def from_events(text, *events, modifiers=()):
    """An event is (kind, trigger word, role=target, ...); A and B are the text's two mentions."""
    document = marked(text)
    terms = {
        k: Term("Protein", m.start, m.end) for k, m in zip("AB", document.mentions, strict=True)
    }
    standoff = Standoff("d", document.text, terms, modifiers=set(modifiers))
    for number, (kind, word, *arguments) in enumerate(events):
        start = document.text.index(word)
        terms[word] = Term(kind, start, start + len(word))
        standoff.events[f"E{number}"] = Event(kind, word, tuple(a.split("=") for a in arguments))
    (example,) = event_examples(standoff, Document("d", document.text), "bionlp-st-2009")
    return labels(example)


def test_signs_multiply_through_nested_events():
    assert from_events(
        "Loss of <P1> reduced <P2> expression.",
        ("Negative_regulation", "Loss", "Theme=A"),
        ("Gene_expression", "expression", "Theme=B"),
        ("Negative_regulation", "reduced", "Cause=E0", "Theme=E1"),
    ) == {(0, 1, "activation", "asserted")}


@pytest.mark.parametrize(("word", "kind"), [("by", "phosphorylation"), ("needs", "regulation")])
def test_only_a_direct_cause_modifies(word, kind):
    assert from_events(
        f"Phosphorylation of <P1> {word} <P2>.",
        ("Phosphorylation", "Phosphorylation", "Theme=A"),
        ("Positive_regulation", word, "Cause=B", "Theme=E0"),
    ) == {(1, 0, kind, "asserted")}


@pytest.mark.parametrize(
    ("text", "modifier", "moods"),
    [
        ("<P1> does not bind <P2>.", "Negation", ["negated"]),
        ("<P1> may bind <P2>.", "Speculation", ["asserted"]),
        ("We tested if <P1> can bind <P2>.", "Speculation", ["speculative"]),
        ("<P1> may bind the <P2> promoter.", "Speculation", []),
    ],
)
def test_moods_of_a_binding(text, modifier, moods):
    found = from_events(
        text, ("Binding", "bind", "Theme=A", "Theme=B"), modifiers=[(modifier, "E0")]
    )
    assert found == {(0, 1, "binding", mood) for mood in moods}


def test_a_name_pair_is_true_only_where_the_model_finds_it_likeliest():
    document = marked("<P1> and <P2> are large. <P1> binds <P2> near <P3>.")
    examples, bags = regulatome_examples(document, [["P2", "P1"]])
    assert [example.physical.tolist() for example in examples] == [[0], [0, -1, -1]]
    settle(bags, lambda some: [e.targets * 0 + (" binds " in e.parts) for e in some])
    assert [example.physical.tolist() for example in examples] == [[-1], [1, -1, -1]]


def test_compounds_of_known_names_are_separated():
    document = separated(marked("<Ku70/IL-2> and <Bcl-xL>"), {"Ku70", "IL-2", "Bcl"})
    assert [mention.text for mention in document.mentions] == ["Ku70", "IL-2", "Bcl-xL"]


def test_held_out_texts_are_told_by_pmid_and_by_sentence(data):
    held_out, seen = HeldOut(data), next(read(data / "dev/gnormplus.jsonl.gz"))
    assert Document(f"{seen.id}_3", "") in held_out
    assert Document("other", seen.text.upper()) in held_out
    assert (
        Document("other", "A sentence that is long enough, and in no corpus. " * 2) not in held_out
    )


def test_bundled_models_saw_no_held_out_document(data):
    banned = HeldOut(data).pmids
    for model in ("tagger", "onepass"):
        seen = {
            line.split("_")[0] for line in (ASSETS / model / "documents.txt").read_text().split()
        }
        assert len(seen) > 3000 and not seen & banned

import json
import shutil
from dataclasses import replace
from itertools import count, islice, zip_longest
from pathlib import Path

import pytest
from marking import marked

from ppimine import Document, Extractor, Interaction, Mention, PpimineError, read
from ppimine import extractor as extractor_module
from ppimine.models import ASSETS
from ppimine.relations.onepass.scorer import MAX_NAMES

EXAMPLES = Path(__file__).parents[1] / "examples/abstracts.jsonl"


def statements(extractor, text):
    (document,) = extractor.extract(text)
    return {
        f"{document.mentions[found.a].text} {found.type} {document.mentions[found.b].text}"
        + " negated" * found.negated
        + " speculative" * found.speculative
        for found in document.interactions
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KEAP1 interacts with NRF2.", {"KEAP1 binding NRF2"}),
        ("STAT1 is phosphorylated by TYK2.", {"TYK2 phosphorylation STAT1"}),
        ("PTP1B dephosphorylates JAK2.", {"PTP1B dephosphorylation JAK2"}),
        ("SKP2 ubiquitinates p27.", {"SKP2 ubiquitination p27"}),
        ("p300 acetylates GATA1.", {"p300 acetylation GATA1"}),
        ("SMYD2 methylates RB1.", {"SMYD2 methylation RB1"}),
        ("Caspase-8 cleaves BID.", {"Caspase-8 modification BID"}),
        ("Depletion of E2F1 lowered CDC6 levels.", {"E2F1 activation CDC6"}),
        ("XIAP inhibits caspase-9.", {"XIAP inhibition caspase-9"}),
        ("SOX9 regulates COL2A1.", {"SOX9 regulation COL2A1"}),
        ("CRK binds DOCK1 and C3G.", {"CRK binding DOCK1", "CRK binding C3G"}),
        ("BAD, but not BAK, bound YWHAZ.", {"BAD binding YWHAZ"}),
        ("These data suggest that NEDD4 may bind PTEN.", {"NEDD4 binding PTEN"}),
        ("CD4 and CD8 were stained in spleen.", set()),
    ],
)
def test_bundled_models(extractor, text, expected):
    assert statements(extractor, text) == expected


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {"TP53 activation BAX"}),
        ({"physical": True}, set()),
        ({"min_score": 1}, set()),
        ({"negated": True}, {"TP53 activation BAX", "CDK2 binding BCL2 negated"}),
        ({"speculative": True}, {"TP53 activation BAX", "ABL1 binding CRKL speculative"}),
    ],
)
def test_options(options, expected):
    text = "TP53 activates BAX. CDK2 did not bind BCL2. We tested whether ABL1 binds CRKL."
    assert statements(Extractor(**options), text) == expected


def test_results_do_not_depend_on_neighbours_or_jobs(extractor, monkeypatch):
    documents = list(read(EXAMPLES)) * 3
    alone = [next(extractor.extract(document)) for document in documents]
    assert all(document.interactions for document in alone)
    assert list(extractor.extract(documents)) == alone
    monkeypatch.setattr(extractor_module, "CHUNK_CHARACTERS", 2_000)
    assert list(Extractor(jobs=3).extract(documents)) == alone


def test_endless_input_is_streamed(extractor):
    assert [d.id for d in islice(extractor.extract("" for _ in count()), 2)] == ["1", "2"]


def test_large_documents_take_turns(monkeypatch):
    monkeypatch.setattr(extractor_module, "CHUNK_CHARACTERS", 1_000)
    monkeypatch.setattr(extractor_module, "CHARACTERS_AT_ONCE", 3_000)
    texts = iter(["word " * 400] * 10)
    results = Extractor(jobs=8).extract(texts)
    assert next(results).id == "1"
    assert len(list(texts)) == 7  # two are read ahead, not one for each worker
    assert [document.id for document in results] == ["2", "3"]


def test_documents_before_a_failure_are_not_lost(extractor):
    results = extractor.extract(read(EXAMPLES, "missing.txt"))
    assert len(list(islice(results, 4))) == 4
    with pytest.raises(PpimineError, match=r"missing\.txt"):
        next(results)


def test_no_sentence_runs_over_a_passage(extractor):
    sections = [("title", "A study of KEAP1"), ("abstract", "binds NRF2")]
    assert statements(extractor, Document.from_sections("d", sections)) == set()


def test_given_mentions_are_kept(extractor):
    assert statements(extractor, marked("<salt> binds <pepper>.")) == {"salt binding pepper"}


def annotated(text, *ids):
    document = marked(text)
    mentions = (replace(x, id=i) for x, i in zip_longest(document.mentions, ids))
    return replace(document, mentions=tuple(mentions), annotated=True)


def linked(extractor, document):
    return [(x.text, x.symbol) for x in next(extractor.extract(document)).mentions]


def test_only_an_annotated_document_has_its_mentions_linked(extractor):
    text = "<ERK1>/2 binds <pepper> and KEAP1."
    assert linked(extractor, marked(text)) == [("ERK1", None), ("pepper", None)]
    assert linked(extractor, annotated(text)) == [("ERK1", "MAPK3"), ("pepper", None)]
    assert linked(extractor, annotated("<NPM/B23> is one.")) == [("NPM/B23", "NPM1")]
    assert linked(extractor, annotated("KEAP1 binds NRF2.")) == []


def test_given_ids_are_described_and_none_is_added(extractor):
    document = annotated("<TP53> binds <MDM2> and <X>.", "ncbigene:25", None, "ncbigene:817592")
    first, *others = next(extractor.extract(document)).mentions
    assert (first.symbol, first.uniprot, first.taxon) == ("ABL1", "P00519", 9606)
    assert tuple(others) == document.mentions[1:]


def test_own_lists_add_no_span_to_an_annotated_document(tmp_path):
    (tmp_path / "names").write_text("salt\t7157\npepper\t4193\n")
    (tmp_path / "block").write_text("CRK\n")
    extractor = Extractor(dictionary=tmp_path / "names", block=tmp_path / "block")
    assert linked(extractor, annotated("<salt> binds pepper and <CRK>.")) == [("salt", "TP53")]


def test_nested_and_overlapping_mentions(extractor):
    text = "The KEAP1 kinase complex binds NRF2."
    spans = [(4, 9), (4, 16), (10, 24), (31, 35)]
    mentions = tuple(Mention(start, end, text[start:end]) for start, end in spans)
    document = Document("d", text, mentions=mentions, annotated=True)
    assert [(x.start, x.end) for x in next(extractor.extract(document)).mentions] == spans
    assert "KEAP1 binding NRF2" in statements(extractor, document)


def test_placeholder_in_the_text_is_no_name(extractor):
    text = marked("In the [PROTEIN] assay, <KEAP1> binds <NRF2>.")
    assert statements(extractor, text) == {"KEAP1 binding NRF2"}


def test_own_pair_scorer():
    class Always:
        def score(self, documents, min_score):
            stated = (Interaction(1, 0, "regulation", min_score, (0, 1)),)
            return [replace(document, interactions=stated) for document in documents]

    assert statements(Extractor(Always()), "KEAP1 and NRF2") == {"NRF2 regulation KEAP1"}


def test_long_sentence_goes_in_windows_and_reports_far_pairs(extractor):
    filler = "and the cells were grown in rich medium for a day, " * 60
    text = marked(f"<KEAP1> binds <NRF2>, {filler} and we found that <CRK> binds <DOCK1>.")
    assert statements(extractor, text) == {"KEAP1 binding NRF2", "CRK binding DOCK1"}
    (note,) = next(extractor.extract(text)).skipped
    assert "pairs not scored: 4 of them" in note


def test_too_many_names_are_reported_and_the_rest_is_read(extractor):
    names = ", ".join(f"<ZNF{number}>" for number in range(MAX_NAMES + 1))
    text = marked(f"We saw {names}. <KEAP1> binds <NRF2>.")
    assert statements(extractor, text) == {"KEAP1 binding NRF2"}
    (note,) = next(extractor.extract(text)).skipped
    assert f"{MAX_NAMES + 1} names" in note


def test_oversized_document_is_reported_and_the_rest_is_read(extractor):
    texts = ["CRK binds DOCK1.", "x" * (extractor_module.MAX_CHARACTERS + 1), "CRK binds DOCK1."]
    results = [(len(d.interactions), len(d.skipped)) for d in extractor.extract(texts)]
    assert results == [(1, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.json", "[]", "not a model folder"),
        ("model.json", json.dumps({"format_version": 99, "method": "onepass"}), "format 99"),
        ("model.json", json.dumps({"format_version": 1, "method": "tagger"}), "'tagger' model"),
        ("model.onnx", "cut", r"model\.onnx: missing or damaged"),
        ("tokenizer.json", "cut", r"tokenizer\.json: missing or damaged"),
    ],
)
def test_bad_model_folder(tmp_path, file, content, cause):
    folder = shutil.copytree(ASSETS / "onepass", tmp_path / "model")
    (folder / file).write_text(content)
    with pytest.raises(PpimineError, match=cause):
        Extractor(folder)

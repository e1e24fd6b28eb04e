"""One contract for the three methods: train, save, open, score, extract."""

import json
import shutil

import numpy as np
import pytest
from labelling import pair

pytest.importorskip("torch", reason="needs the train extra: make dev")

from ppimine import Document, Extractor, Mention, PpimineError
from ppimine.corpus import Corpus
from ppimine.evaluation.benchmark import score_model
from ppimine.models import MANIFEST
from ppimine.relations.folders import open_classifier
from ppimine.relations.onepass import inputs
from ppimine.relations.onepass.classifier import OnePassClassifier, Windows
from ppimine.relations.onepass.scorer import BUNDLED
from ppimine.relations.settings import DcnnSettings, DstkSettings, OnePassSettings
from ppimine.training.export import tensors
from ppimine.training.methods import Method, train
from ppimine.training.onepass.dequantise import bundled_network

SETTINGS = [OnePassSettings(epochs=2), DcnnSettings(epochs=25), DstkSettings()]
NEW = [pair("[ABL1] binds [CRK] in liver cells."), pair("[ABL1] and [CRK] were measured in mice.")]


@pytest.fixture(scope="module", params=SETTINGS, ids=lambda settings: settings.method)
def method(request):
    return Method(request.param)


@pytest.fixture(scope="module")
def folder(method, toy, tmp_path_factory):
    train([Corpus("toy", toy.pairs[7:])], method, folder := tmp_path_factory.mktemp("model"))
    return folder


def test_a_saved_model_scores_as_a_fresh_one_with_that_seed(method, folder, toy):
    pairs = toy.pairs[7:]
    training = method.training_set(pairs, np.arange(len(pairs)))
    fresh, saved = method.trainer([x.pair for x in pairs]).fit(training), open_classifier(folder)
    slack = 0.05 if method.settings.method == "onepass" else 1e-6  # int8
    assert saved.probabilities(NEW) == pytest.approx(fresh.probabilities(NEW), abs=slack)
    assert saved.threshold == fresh.threshold


def test_extract_finds_what_it_learned(folder):
    (document,) = Extractor(folder).extract("KEAP1 binds NRF2. JAK2 and STAT3 were measured.")
    assert [(x.a, x.b, x.type, x.sentence) for x in document.interactions] == [
        (0, 1, "binding", (0, 17))
    ]
    assert [d.interactions for d in Extractor(folder).extract(["", "No names."])] == [(), ()]


def test_every_pair_gets_a_probability_whatever_its_company(folder):
    model, nested = open_classifier(folder), "Soluble [[IL-6] receptor] binds [gp130]"
    odd = [
        pair(nested),
        pair(nested, 1, 2),
        pair("[[A]]"),
        pair("[A][B]"),
        pair("[α] " + "far " * 200 + "[β]"),
    ]
    together = model.probabilities(odd + NEW)
    assert ((together >= 0) & (together <= 1)).all()
    assert together == pytest.approx([model.probabilities([one])[0] for one in odd + NEW], abs=1e-5)


def test_a_sentence_past_the_limit_is_reported(folder):
    mentions = tuple(Mention(5 * i, 5 * i + 4, f"P{i:03}") for i in range(301))
    crowded = Document("1", " ".join(mention.text for mention in mentions), mentions=mentions)
    (document,) = Extractor(folder).extract(crowded)
    assert "it has 301 names, and the limit is" in document.skipped[0]


def test_it_is_never_scored_on_what_it_trained_on(folder, toy):
    figures = score_model([toy], folder)[0].figures()
    assert (figures["pairs"], figures["left_out"], figures["auc"]) == (7, 77, 1)
    with pytest.raises(PpimineError, match="trained on all of it"):
        score_model([Corpus("toy", toy.pairs[7:])], folder)


def test_no_file_holds_a_pickle(folder):
    for file in folder.iterdir():
        assert file.suffix in {".json", ".txt", ".onnx", ".npy", ".npz"}
        if file.suffix == ".npz":
            assert all(
                array.dtype != object for array in np.load(file, allow_pickle=False).values()
            )


def test_a_damaged_or_later_model_gets_a_message(folder, tmp_path):
    for file in folder.iterdir():
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
        if file.name != "documents.txt":
            (tmp_path / file.name).write_bytes(file.read_bytes()[:40])
            with pytest.raises(PpimineError, match=r"damaged|not a model folder"):
                Extractor(tmp_path)
    (tmp_path / MANIFEST).write_text(json.dumps({"format_version": 2, "method": "dstk"}))
    with pytest.raises(PpimineError, match="upgrade"):
        Extractor(tmp_path)


def test_training_never_replaces_files(method, folder, toy):
    with pytest.raises(PpimineError, match="exists already"):
        train([toy], method, folder)


def test_one_class_is_too_little(method, toy, tmp_path):
    positive = Corpus("toy", tuple(x for x in toy.pairs if x.interacts))
    with pytest.raises(PpimineError, match="36 pairs that interact and 0 that do not"):
        train([positive], method, tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_the_dequantised_network_agrees_with_the_bundled_one(toy):
    bundled, network = OnePassClassifier.load(BUNDLED), bundled_network()
    windows = Windows(bundled.tokenizer, [x.pair for x in toy.pairs])
    for arrays in map(inputs.arrays, inputs.same_length_batches(windows.all, 512)):
        restored = network(**tensors(arrays)).exp().detach().numpy()
        assert np.abs(restored - np.exp(bundled.run(arrays))).max() < 0.1

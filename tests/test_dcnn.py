from copy import deepcopy

import numpy as np
import pytest
from labelling import pair

from ppimine.relations.dcnn.features import instance
from ppimine.relations.dcnn.wordnet import hypernym
from ppimine.relations.parsed import nesting, parse_pairs
from ppimine.relations.settings import FEATURE_GROUPS, DcnnSettings

torch = pytest.importorskip("torch", reason="needs the papers extra: make dev")

from ppimine.relations.dcnn.inputs import END, START, Vocabulary, batch  # noqa: E402
from ppimine.relations.dcnn.network import Dcnn  # noqa: E402
from ppimine.relations.dcnn.rmsprop import EPSILON, RHO, RmsProp  # noqa: E402
from ppimine.training.methods import Method  # noqa: E402

PLACES = """BETWEEN-ONE BETWEEN-FIRST BETWEEN-LAST BEFORE-FIRST BEFORE-SECOND AFTER-FIRST
AFTER-SECOND BETWEEN-BOWS BETWEEN-BIGRAM""".split()
TABLE_3 = {
    "lexical": {"WORDS-BETWEEN-NONE", *(f"WORDS-{place}" for place in PLACES)},
    "dependency": {"DEPS-TAG-PATH", "DEPS-LEMMA-PATH", "DEPS-TYPE-PATH"},
    "parse": {"PATH-ENCLOSED-TREE"},
    "semantic": {f"HYPER-{place}" for place in PLACES},
    "entity": {f"ENTITY-{kind}{end}" for kind in ("WORD", "TYPE") for end in ("1", "2", "-PAIR")},
}


def described(text, *partners, groups=FEATURE_GROUPS):
    return instance(parse_pairs([pair(text, *partners)])[0], groups)


@pytest.mark.parametrize("group", FEATURE_GROUPS)
def test_each_group_has_its_features_of_table_3(group):
    texts = ("Muscle protein [A] binds [B] protein complexes.", "[A] binds the enzyme [B].")
    found = {f.split("__")[0] for text in texts for f in described(text, groups=[group]).features}
    assert found == TABLE_3[group]


def test_feature_values():
    found = described("In 3 assays, [Rac 1] interacts with [PAK] but not [ABL].")
    assert " ".join(found.words) == (
        "in NUM assays , ENTITYONE interacts with ENTITYTWO but not BIOENTITY ."
    )
    assert set(found.features) >= {
        "WORDS-BETWEEN-NONE__0",
        "WORDS-BETWEEN-FIRST__interacts",
        "WORDS-BETWEEN-LAST__with",
        "WORDS-BETWEEN-BIGRAM__interacts with",
        "WORDS-BEFORE-SECOND__assays",
        "WORDS-AFTER-FIRST__but",
        "DEPS-TAG-PATH__NN VBZ IN NN",
        "DEPS-LEMMA-PATH__ENTITYONE interact with ENTITYTWO",
        "DEPS-TYPE-PATH__nsubj< >prep >pobj",
        f"HYPER-BETWEEN-FIRST__{hypernym('interact', 'VBZ')}",
        "ENTITY-WORD-PAIR__Rac 1 PAK",
    }
    assert (
        "PATH-ENCLOSED-TREE__(S (NP NN) (VP VBZ (NP NN)))" in described("[A] binds [B].").features
    )


def test_hypernyms_are_wordnets():
    assert hypernym("kinase", "NN") == hypernym("protease", "NNS") != hypernym("protein", "NN")
    assert hypernym("dog", "NN") == "02083346-n"  # canine
    assert hypernym("red", "JJ") is hypernym("xyzzy", "NN") is None


@pytest.mark.parametrize(
    ("partners", "words"),
    [
        ((0, 1), "soluble TWO_HAS_ONE binds BIOENTITY"),
        ((0, 2), "soluble ENTITYONE receptor binds ENTITYTWO"),
        ((1, 2), "soluble ENTITYONE binds ENTITYTWO"),
    ],
)
def test_blinding_of_nested_names(partners, words):
    assert described("Soluble [[IL-6] receptor] binds [gp130]", *partners).words == words.split()


def test_all_four_keywords():
    cases = [((0, 2), (0, 5)), ((0, 5), (2, 5)), ((0, 5), (4, 6)), ((0, 2), (1, 6))]
    expected = "TWO_HAS_ONE ONE_HAS_TWO ONE_OVER_TWO TWO_OVER_ONE".split()
    assert [nesting(*case) for case in cases] == expected


def test_positions_of_table_2():
    found = described("Isolation of human [A] and its binding specificity with [B]")
    vocabulary = Vocabulary.of([found], [], window=3)
    assert vocabulary.reach == [(-4, 7), (-10, 1)]
    assert vocabulary.encode(found).words[[0, -1]].tolist() == [START, END]


@pytest.mark.parametrize("window", [1, 3, 5])
def test_the_network_equals_the_papers_equations_written_out(window):
    torch.manual_seed(0)
    instances = [described("[A] binds [B]."), described("We saw that [A], like [C], is in cells.")]
    vocabulary, half = Vocabulary.of(instances, [], window), window // 2
    network = Dcnn(vocabulary, 6, DcnnSettings(window=window, h1=7, h2=4)).eval()
    encoded = list(map(vocabulary.encode, instances))
    tables = [p.table for p in network.positions]
    assert [tuple(t.shape) for t in tables] == [(b - a + 1,) * 2 for a, b in vocabulary.reach]
    parts = [network.w1.weight.view(7, window, -1)]
    parts += [p.w1.weight.view(window, 7, -1).transpose(0, 1) for p in network.positions]
    for found, rows, logit in zip(instances, encoded, network(batch(encoded)), strict=True):
        places = torch.arange(-half, len(found.words) + half)
        p1 = tables[0][places - found.first - vocabulary.reach[0][0]]
        p2 = tables[1][places - found.second - vocabulary.reach[1][0]]
        x = torch.cat([network.words.weight[rows.words], p1, p2], 1)
        c = torch.conv1d(x.T, torch.cat(parts, -1).transpose(1, 2), network.w1.bias).relu()
        f = network.w2.weight[rows.features].sum(0).sigmoid()
        assert torch.allclose(network.w3(torch.cat([c.amax(1), f])), logit, atol=1e-5)


def test_lazy_rmsprop_equals_the_plain_one():
    torch.manual_seed(0)
    lazy = torch.nn.Sequential(torch.nn.Embedding(30, 4, sparse=True), torch.nn.Linear(4, 1))
    plain = deepcopy(lazy)
    plain[0].sparse = False
    ours, theirs = (
        RmsProp(lazy.parameters(), 0.01),
        torch.optim.RMSprop(plain.parameters(), 0.01, RHO, EPSILON),
    )
    for rows in torch.randint(30, (40, 5)):
        for network, optimizer in ((lazy, ours), (plain, theirs)):
            network(rows).square().sum().backward()
            optimizer.step()
        theirs.zero_grad()
    assert torch.allclose(lazy[0].weight, plain[0].weight, atol=1e-4)


@pytest.mark.parametrize("stop_on", ["validation", "training"])
def test_vocabularies_come_from_training_pairs_alone(toy, stop_on):
    method = Method(DcnnSettings(epochs=1, stop_on=stop_on))
    trainer = method.trainer(
        [*(x.pair for x in toy.pairs), pair("[A] zorbles " + "far " * 40 + "[B]")]
    )
    vocabulary = trainer.fit(method.training_set(toy.pairs, np.arange(len(toy.pairs)))).vocabulary
    assert "zorbles" not in " ".join(vocabulary.words + vocabulary.features)
    assert "WORDS-BETWEEN-ONE__binds" in vocabulary.features and vocabulary.reach[0][1] < 20

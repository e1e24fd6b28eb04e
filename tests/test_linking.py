import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking import marked

from ppimine import Document, Extractor, Mention, PpimineError
from ppimine.linking.index import BUNDLED, GeneIndex
from ppimine.linking.linker import Linker
from ppimine.relations.candidates import candidate_sentences


@pytest.fixture(scope="module")
def linker():
    return Linker()


def symbols(linker, text):
    return " ".join(str(mention.symbol) for mention in linker.link(marked(text)).mentions)


@pytest.mark.parametrize(
    ("symbol", "spellings"),
    [
        (
            "TP53",
            "p53; TP53; tumor protein p53; hp53; anti-p53; p53 protein; wild-type p53; p53R175H",
        ),
        ("MDM2", "Hdm2; hMDM2; mdm-2; GST-MDM2; MDM2 gene"),
        ("NFKBIA", "IκBα; IkappaBalpha; IkB-a; I kappa B alpha"),
        ("IL1B", "IL‐1β; IL-1beta; interleukin 1 beta; interleukin (IL)-1β; pro-IL-1β"),
        ("IGF2", "IGF-II; IGF2; insulin-like growth factor II"),
        ("F8", "factor VIII; coagulation factor 8"),
        ("STAT3", "pSTAT3; p-STAT3; phospho-Stat3"),
        ("EIF2AK3", "PERK"),
        ("ERK", "pERK; ERKs; ERK"),
        ("PYCARD", "ASC"),
        ("CXCL8", "IL8; IL-8"),
        ("CTNNB1", "β-catenin; beta catenin"),
        ("None", "serine protease; zinc finger proteins; RhoGAP; PH; QZX99"),
    ],
)
def test_spellings(linker, symbol, spellings):
    names = spellings.split("; ")
    assert {name: symbols(linker, f"<{name}>") for name in names} == dict.fromkeys(names, symbol)


def test_a_link_has_its_ids_and_its_reason(linker):
    (found,) = linker.link(marked("Mice lack <p53>.")).mentions
    assert (found.id, found.symbol, found.taxon) == ("ncbigene:22059", "Trp53", 10090)
    assert found.why.startswith("p53 is a") and found.why.endswith("mouse fits the text best")
    (found,) = linker.link(marked("<JAK2>")).mentions
    assert (found.id, found.uniprot, found.taxon) == ("ncbigene:3717", "O60674", 9606)
    assert found.why == "JAK2 is the symbol of JAK2; human is the default"


def test_the_index_has_orthologs_and_members_and_is_small():
    index = GeneIndex.open()
    assert index.gene("ncbigene:24842").human == "ncbigene:7157"
    assert index.gene("ncbigene:7157", 10090).symbol == "Trp53"
    assert set(index.gene("fplx:ERK").members) == {"ncbigene:5594", "ncbigene:5595"}
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) <= 8_000_000


@pytest.mark.parametrize(
    ("text", "expected", "whole"),
    [
        ("<JNK1/2> rose", "MAPK8 MAPK9", "JNK1/2"),
        ("<Smad2> and 3 rose", "SMAD2 SMAD3", "Smad2 and 3"),
        ("<IL-2 and -4> rose", "IL2 IL4", "IL-2 and -4"),
        ("<caspase-3>, -8, and <-9> rose", "CASP3 CASP8 CASP9", "caspase-3, -8, and -9"),
        ("<IKKα/β> rose", "CHUK IKBKB", "IKKα/β"),
        ("<STAT5A/B> rose", "STAT5A STAT5B", "STAT5A/B"),
        ("<Smad1-3> rose", "SMAD1 SMAD2 SMAD3", "Smad1-3"),
        ("<Smad2> and 3 other proteins", "SMAD2", "Smad2"),
        ("<IL-2>, 10 ng", "IL2", "IL-2"),
        ("<RelB>, a subunit", "RELB", "RelB"),
        ("<p21/WAF1> rose", "CDKN1A", "p21/WAF1"),
    ],
)
def test_coordination(linker, text, expected, whole):
    assert symbols(linker, text) == expected
    assert {mention.text for mention in linker.link(marked(text)).mentions} == {whole}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<puromycin-sensitive aminopeptidase> (<PSA>) rose. <PSA> fell.", "NPEPPS NPEPPS NPEPPS"),
        ("<PSA> (prostate-specific antigen) rose. <PSA> fell.", "KLK3 KLK3"),
        ("In allergic rhinitis (<AR>), <AR> scores follow <IL4>.", "IL4"),
        ("In autoimmune-related encephalitis (<AIRE>), <AIRE> is rare.", ""),
        ("The <androgen receptor> (<AR>) rose. <AR> fell.", "AR AR AR"),
        ("<MDM2> (Smith, 2001) and <AR> rose.", "MDM2 AR"),
    ],
)
def test_a_definition_overrides_the_index(linker, text, expected):
    assert symbols(linker, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<Sox9> binds <Runx2>.", "SOX9 RUNX2"),
        ("In rats, <SOX9> binds <RUNX2>.", "Sox9 Runx2"),
        ("Human <SOX9> binds mouse <RUNX2>.", "SOX9 Runx2"),
        ("<SOX9> rose in patients. It also did in mice, where <SOX9> is needed.", "SOX9 Sox9"),
        ("Mouse cells were given <IL-37>.", "IL37"),
        ("In budding yeast, <Cdc20> binds <Mad2>.", "None None"),
        ("<Cdc20p> binds <Mad2>.", "None None"),
        ("<Cdc20> binds <Kin28> and <Acm1>.", "None None None"),
        ("Yeast <Cdc20> and human <CDC20> bind <Mad2>.", "None CDC20 None"),
        ("In Arabidopsis, <COP1> binds <CRY2> and <actin>.", "None None None"),
        ("<AtCOP1> binds <CRY2>.", "None None"),
        ("In a yeast two-hybrid screen, <CDC20> bound <BUB1B>.", "CDC20 BUB1B"),
        ("<MDM2> was expressed in E. coli and kept with bovine serum.", "MDM2"),
        ("HIV-1 <Tat> binds <CDK9>.", "None CDK9"),
    ],
)
def test_species(linker, text, expected):
    assert symbols(linker, text) == expected


@pytest.mark.parametrize("species", ["mouse", "Mus musculus", 10090, "10090"])
def test_a_chosen_species_yields_only_to_the_name_itself(species):
    assert symbols(Linker(species), "In patients <SOX9> binds human <RUNX2>.") == "Sox9 RUNX2"


@pytest.mark.parametrize(
    ("species", "message"),
    [("dodo", "one of human, mouse, rat"), ("fly", "fetch genes"), ("", "unknown")],
)
def test_an_unknown_species_gets_the_choices(species, message):
    with pytest.raises(PpimineError, match=message):
        Linker(species)


def test_an_ambiguous_name_needs_its_context(linker):
    assert symbols(linker, "<CAF1> rose.") == "None"
    assert symbols(linker, "<CAF1> rose, and so did <CNOT7>.") == "CNOT7 CNOT7"


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("<p53> binds <TP53>.", 0),
        ("<p53> forms homodimers with mutant <TP53>.", 1),
        ("<p53> binds <Hdm2>.", 1),
    ],
)
def test_one_protein_is_a_pair_only_where_it_acts_on_itself(linker, text, pairs):
    assert sum(len(s.pairs()) for s in candidate_sentences(linker.link(marked(text)))) == pairs


def test_each_gene_of_a_coordination_gets_the_statement(extractor):
    (document,) = extractor.extract("MKK4 phosphorylates JNK1/2.")
    found = [
        (document.mentions[x.a].symbol, document.mentions[x.b].symbol)
        for x in document.interactions
    ]
    assert found == [("MAP2K4", "MAPK8"), ("MAP2K4", "MAPK9")]


def test_a_taggers_own_ids_stay():
    class Own:
        def tag(self, documents):
            mentions = Mention(0, 3, "p53", id="my:1"), Mention(4, 8, "MDM2"), Mention(4, 7, "MDM")
            return [Document(d.id, d.text, mentions=mentions) for d in documents]

    (document,) = Extractor(tagger=Own()).extract("p53 MDM2")
    assert [mention.id for mention in document.mentions] == ["my:1", "ncbigene:4193", None]


PARTS = "<ERK1> <Smad2> <AR> <p53> <hp53/MDM2> <α> /2 -4 3 ( ) and , . yeast mice İ \ud800"
PARTS += " aortic regurgitation"


@given(st.lists(st.sampled_from([*PARTS.split(), " ", " ", " "]), max_size=30))
def test_mentions_always_slice_the_text_in_order(linker, parts):
    document = linker.link(marked("".join(parts)))
    assert all(document.text[m.start : m.end] == m.text for m in document.mentions)
    assert [m.start for m in document.mentions] == sorted(m.start for m in document.mentions)

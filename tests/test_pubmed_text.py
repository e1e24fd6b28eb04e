"""The two formats of plain text: "PubMed" (MEDLINE) and "Abstract (text)"."""

import pytest
from test_readers import until_error

from ppimine import read
from ppimine.document import Paper

TAGGED = """\
PMID- 11
LR  - 20210304
DP  - 1998 Dec-1999 Jan
TI  - A kinase that
      binds.
LID - S0000-0000(98)1 [pii]
LID - 10.1000/ABC
      [doi]
AB  - BACKGROUND AND AIMS: We asked why. MAIN OUTCOME MEASURES: Binding of
{blank}
      PMID- 5 to ATM RESULTS: It binds. PTEN: a phosphatase.
{blank}
CI  - Copyright 1998 A Press.
PT  - Review
RIN - J Test Biol. 2001;1:2. PMID: 99
OAB - Left out.
PMID- 22
TI  - [Not Available].
TT  - Die Kinase.
OAB - Es bindet.
OABL- ger
OAB - It binds.
OABL- eng

\ufeffPMID- 33
BTI - A book
AB  -
"""

CITATION = "J Test Biol. 2020 Mar;1(2):3-4. doi: \n10.1000/ABC. Epub 2019 Dec 1."
TITLE = "A kinase that \nbinds."
AUTHORS = "Roe A(#)(1), van der Poe B(2); Kinase Study Group."
ADDRESSES = "Author information:\n(1)Department of Biology, Northtown.\n(2)A Hospital."
ABSTRACT = "It was not known what the kinase \nbinds."
IDS = "DOI: 10.1000/ABC\nPMCID: PMC5\nPMID: 11 [Indexed for MEDLINE]"
IMPRINT = "In: Poe B, editor. Kinases [Internet]. Northtown (WA): A Press; \n2020.\n2023 Aug 8."
FRONT = [CITATION, TITLE, AUTHORS, ADDRESSES]
LAYOUTS = {
    "plain": [*FRONT, ABSTRACT, IDS],
    "no address": [CITATION, TITLE, "Roe A.", ABSTRACT, "PMID: 11"],
    "no authors": [CITATION, TITLE, "[No authors listed]", ABSTRACT, IDS],
    "no line of authors": [CITATION, TITLE, ABSTRACT, IDS],
    "collaborators": [*FRONT[:3], "Collaborators: " + "Moe C, \n" * 3000, ADDRESSES, ABSTRACT, IDS],
    "notes": [
        *FRONT,
        "Erratum in\n    J Test Biol. 2021;2:1.",
        "Comment in\n    J Other. 2021;2:1.\n    J Other. 2022;3:1.",
        *(ABSTRACT, IDS),
    ],
    "copyright": [*FRONT, ABSTRACT, "A Verlag KG Northtown.", IDS],
    "conflicts": [*FRONT, ABSTRACT, IDS, "Conflict of interest statement: None.", "Nor has BP."],
    "translated": [
        *(CITATION, TITLE, "[Article in German]", AUTHORS, ABSTRACT),
        f"Publisher: {'Es bindet. ' * 50}\n{IDS}",
    ],
    "old": [
        *(CITATION, TITLE, "Roe A, Poe B.", "Department of Biology, Northtown, USA.", ABSTRACT),
        "Publication Types:\n    Letter",
        "PMID: 11  [PubMed - indexed for MEDLINE]",
    ],
    "old, no address": [CITATION, TITLE, "Roe A.", ABSTRACT, "PMID: 11 [PubMed - in process]"],
    "book": [TITLE, AUTHORS, IMPRINT, ADDRESSES, ABSTRACT, "Copyright © 2020, A Press.", IDS],
    "old book": [TITLE, f"{AUTHORS}\n{IMPRINT}", ABSTRACT, IDS],
}


@pytest.fixture
def saved(tmp_path):
    def save(*paragraphs):
        (tmp_path / "export.txt").write_text("\n\n".join(paragraphs), "utf-8")
        return tmp_path / "export.txt"

    return save


@pytest.mark.parametrize("blank", ["      ", ""])
@pytest.mark.parametrize("heading", ["", "My search\nof 2024"])
def test_tagged_records(saved, blank, heading):
    first, *others = read(saved(heading, TAGGED.format(blank=blank)))
    assert first.paper == Paper(
        "11", "10.1000/abc", "A kinase that binds.", 1998, True, True, revised="2021-03-04"
    )
    assert first.text.split("\n\n")[1:] == [
        "We asked why.",
        "Binding of PMID- 5 to ATM",
        "It binds. PTEN: a phosphatase.",
    ]
    assert [(d.id, d.text) for d in others] == [
        ("22", "Die Kinase.\n\nIt binds."),
        ("33", "A book"),
    ]


def test_tagged_records_of_other_databases_have_no_pmid(saved):
    path = saved("OWN - ERIC\nTI  - One.", "OWN - ERIC\nTI  - Two.", "PMID- 3\nOWN - NLM")
    assert [d.id for d in read(path)] == [f"{path}:1", f"{path}:4", "3"]


def test_nbib_without_records(tmp_path):
    (tmp_path / "a.nbib").write_text("Nothing was found.")
    assert "no record in PubMed's format" in until_error(tmp_path / "a.nbib")[1]


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("numbers", [[""], ["1. ", "\n2. ", "\n3. "], ["1: ", "2: "]])
def test_only_title_and_abstract_become_text(saved, name, numbers):
    documents = list(read(saved(*(number + "\n\n".join(LAYOUTS[name]) for number in numbers))))
    assert [d.text for d in documents] == [
        "A kinase that binds.\n\nIt was not known what the kinase binds."
    ] * len(numbers)
    assert {d.paper for d in documents} == {
        Paper("11", "10.1000/abc", "A kinase that binds.", 2020)
    }


@pytest.mark.parametrize("more", [[], ["© 2020 A Press."], ["Comment on\n    J Other. 2019;1:1."]])
def test_export_without_an_abstract(saved, more):
    assert [d.text for d in read(saved(*FRONT, *more, IDS))] == ["A kinase that binds."]


def test_a_heading_above_the_export(saved):
    [document] = read(saved("Sent on: Monday", "Search: kinase", f"1. {CITATION}", TITLE, IDS))
    assert (document.id, document.text) == ("11", "A kinase that binds.")


def test_labelled_parts_in_one_paragraph_or_several(saved):
    [document] = read(saved(*FRONT, "AIM: To see.\nMETHODS: We looked.", "RESULTS: We saw.", IDS))
    assert document.text.split("\n\n")[1:] == ["To see.", "We looked.", "We saw."]


@pytest.mark.parametrize(
    ("paragraphs", "retracted"),
    [
        (["1. RETRACTED ARTICLE", *FRONT], True),
        (["RETRACTED ARTICLE", f"1. {CITATION}", *FRONT[1:]], True),
        ([*FRONT, "Retraction in\n    J Test Biol. 2021;2:1."], True),
        ([*FRONT, "Retraction of\n    J Test Biol. 2019;2:1."], False),
    ],
)
def test_retraction_notes(saved, paragraphs, retracted):
    documents = list(read(saved(*[*paragraphs, IDS] * 2)))
    assert [(d.text, d.paper.retracted) for d in documents] == [
        ("A kinase that binds.", retracted)
    ] * 2


def test_a_record_cut_short_is_reported_and_joins_no_other(saved):
    whole = "\n\n".join(LAYOUTS["plain"])
    documents, message = until_error(saved(whole, f"2. {CITATION}", "Cut", f"3. {whole}", CITATION))
    assert [d.paper.title for d in documents] == [
        *("A kinase that binds.", "Cut", "A kinase that binds.", None)
    ]
    assert "line 20: truncated" in message


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["1. Read this", "JAK2 binds STAT5A.", "PMID: 11"],
        [CITATION, "PMCID: PMC5\nPMID: 11", TITLE, "The whole paper follows."],
        [f"{CITATION}\nPMID: 11", "1. Introduction"],
        ["PMID- 11 is worth reading.", "So is PMID- 12."],
    ],
)
def test_notes_and_copied_papers_stay_plain_text(saved, paragraphs):
    assert [d.text for d in read(saved(*paragraphs))] == ["\n\n".join(paragraphs)]


def test_real_export_has_only_titles_and_abstracts(data):
    documents = list(read(data / "formats/pubmed_abstract_text/pubmed_result.txt"))
    assert all(d.paper.pmid and d.paper.title and d.paper.year for d in documents)
    assert sum(len(d.passages) > 1 for d in documents) == 147
    for stray in ("©", "Author information", "PMID:", "Conflict of interest", "Publisher:", "@"):
        assert not [d.id for d in documents if stray in d.text]

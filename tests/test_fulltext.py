"""JATS, TEI and what the full-text readers share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving.fulltext import read_bytes, sections

from ppimine import PpimineError
from ppimine.readers.fulltext.marks import cited, raised, tidy
from ppimine.readers.sections import is_back_code, is_back_matter, section_of


def jats(body="", meta="", after="", kind="research-article"):
    return (
        f'<article article-type="{kind}" xmlns:mml="http://www.w3.org/1998/Math/MathML">'
        f"<front><article-meta>{meta}</article-meta></front><body>{body}</body>{after}</article>"
    )


def sec(title, content):
    return f"<sec><title>{title}</title>{content}</sec>"


def parts(xml):
    (document,) = read_bytes(xml.encode())
    return sections(document)


@pytest.mark.parametrize(
    ("heading", "section"),
    [
        ("2. Materials & Methods", "methods"),
        ("STAR★METHODS", "methods"),
        ("materials|methods", "methods"),
        ("III. RESULTS AND DISCUSSION", "results"),
        ("CONCL", "discussion"),
        ("Figure legends", "caption"),
        ("Methods to detect ubiquitin", None),
    ],
)
def test_a_heading_names_its_section(heading, section):
    assert section_of(heading) == section
    assert not is_back_matter(heading)


@pytest.mark.parametrize("heading", ["References", "Authors’ contributions", "7 Funding"])
def test_back_matter(heading):
    assert is_back_matter(heading) and is_back_code(heading)


@pytest.mark.parametrize("code", ["REF", "ACK", "COI-statement"])
def test_a_code_for_back_matter_is_no_heading_of_it(code):
    assert is_back_code(code)
    assert parts(jats(sec(code, "<p>It binds CDC42.</p>")))[-1] == ("body", "It binds CDC42.")


def test_a_subtitle_is_read():
    titles = "<article-title>A ligase</article-title><subtitle>MDM2 binds p53</subtitle>"
    found = parts(jats(meta=f"<title-group>{titles}</title-group>"))
    assert found == [("title", "A ligase"), ("title", "MDM2 binds p53")]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ('p53<xref ref-type="bibr">12</xref> binds', "p53 [12] binds"),
        ('p53<xref ref-type="bibr"><sup>1,2</sup></xref>.', "p53 [1,2]."),
        (
            'Akt<sup><xref ref-type="bibr">1</xref>–<xref ref-type="bibr">3</xref></sup>',
            "Akt [1–3]",
        ),
        ('Akt [<xref ref-type="bibr">1</xref>, <xref ref-type="bibr">2</xref>]', "Akt [1, 2]"),
        ('Akt (<xref ref-type="bibr">Lee, 2001</xref>)', "Akt (Lee, 2001)"),
        ("MDM2<sup>4</sup> binds it.<sup>5</sup> So", "MDM2 [4] binds it.[5] So"),
        ("p27<sup>Kip1</sup>, Ca<sup>2+</sup>, Ser<sup>473</sup>", "p27Kip1, Ca2+, Ser473"),
        ("10<sup>6</sup> cells per cm<sup>2</sup>, [<sup>32</sup>P]", "106 cells per cm2, [32P]"),
        (
            r"NF-<inline-formula><tex-math>\documentclass{minimal}\usepackage{amsmath}"
            r"\begin{document}$\kappa$\end{document}</tex-math></inline-formula>B",
            "NF-κB",
        ),
        (
            r"TGF-<inline-formula><alternatives><tex-math>\beta</tex-math>"
            "<mml:math> <mml:mi>β</mml:mi> </mml:math></alternatives></inline-formula>1",
            "TGF-β1",
        ),
    ],
)
def test_inline_markup(markup, text):
    assert parts(jats(f"<p>{markup}</p>")) == [("body", text)]


@given(
    st.lists(st.tuples(st.sampled_from([str, raised, cited]), st.text("aK 12,.-(]", max_size=4)))
)
def test_citations_add_only_brackets_and_spaces(pieces):
    bare = str.maketrans("", "", "[] ")
    text = tidy("".join(mark(piece) for mark, piece in pieces))
    assert text.translate(bare) == "".join(piece for _, piece in pieces).translate(bare)


def test_a_figure_follows_its_paragraph_and_a_list_cuts_it():
    figure = "<fig><caption><title>Head.</title><p>Legend.</p></caption></fig>"
    items = "<list><list-item><p>RAF1</p></list-item><list-item><p>PI3K</p></list-item></list>"
    body = sec("Results", sec("Background", f"<p>Ras {figure}binds{items}in cells.</p>"))
    assert parts(jats(body)) == [
        *(
            ("results", x)
            for x in ("Results", "Background", "Ras binds", "RAF1", "PI3K", "in cells.")
        ),
        ("caption", "Head."),
        ("caption", "Legend."),
    ]


def test_cells_stay_apart():
    cells = '<td>JAK</td><td>2</td><td>STAT<xref ref-type="table-fn">a</xref><break/>SOCS</td>'
    table = (
        f"<table-wrap><caption><p>Pairs.</p></caption><table><tr>{cells}</tr></table></table-wrap>"
    )
    assert parts(jats(after=f"<floats-group>{table}</floats-group>")) == [
        ("caption", "Pairs."),
        ("table", "JAK"),
        ("table", "STAT; SOCS"),
    ]


def test_only_the_paper_is_read():
    back = (
        "<back><ack><p>Thanks.</p></ack><ref-list><ref><p>A binds B.</p></ref></ref-list>"
        f"{sec('Methods', '<p>Blots.</p>')}</back>"
        "<sub-article><body><p>Reviewer 1.</p></body></sub-article>"
    )
    meta = f"<abstract>{sec('Results', '<p>In short.</p>')}</abstract>"
    assert parts(jats(sec("Funding", "<p>Grants.</p>"), meta, back)) == [
        ("abstract", "In short."),
        ("methods", "Methods"),
        ("methods", "Blots."),
    ]


def test_the_paper_of_an_article_in_an_oai_record():
    meta = (
        '<article-id pub-id-type="pmid">7</article-id>'
        '<pub-date pub-type="pmc-release"><year>2012</year></pub-date>'
        '<pub-date pub-type="epub"><year>2011</year></pub-date>'
        '<related-article related-article-type="retraction-forward"/>'
    )
    records = jats("<p>Text.</p>", meta, kind="review-article") + jats()
    first, second = read_bytes(
        f'<OAI-PMH xmlns="urn:x"><record>{records}</record></OAI-PMH>'.encode()
    )
    paper = first.paper
    assert (first.id, paper.year) == ("7", 2011)
    assert paper.review and paper.retracted and paper.full_text
    assert (second.id, second.paper.full_text) == ("file:2", False)


def test_a_set_without_articles():
    with pytest.raises(PpimineError, match="holds no record"):
        read_bytes(b"<pmc-articleset><error>Not found</error></pmc-articleset>")


def test_tei():
    assert parts(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>'
        "<div><head>Results</head></div><div><head>Binding</head>"
        '<p><s>Ras binds RAF1<ref type="bibr">3</ref>.</s><s>It does.</s></p></div>'
        '<figure type="table"><figDesc>Pairs.</figDesc>'
        "<table><row><cell>A</cell><cell>B</cell></row>"
        '</table></figure></body><back><div type="acknowledgement"><div><p>Thanks.</p></div></div>'
        '<div type="annex"><div><head>Methods</head><p>Blots.</p></div></div></back></text></TEI>'
    ) == [
        *(("results", x) for x in ("Results", "Binding", "Ras binds RAF1 [3]. It does.")),
        *(("caption", "Pairs."), ("table", "A"), ("table", "B")),
        *(("methods", "Methods"), ("methods", "Blots.")),
    ]

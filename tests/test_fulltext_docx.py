import pytest
from saving.fulltext import docx, paragraph, read_bytes, run, sections

from ppimine import PpimineError

RAISED = '<w:vertAlign w:val="superscript"/>'
END = '<w:r><w:fldChar w:fldCharType="end"/></w:r>'


def field(code):
    steps = ('<w:fldChar w:fldCharType="begin"/>', f"<w:instrText>{code}</w:instrText>")
    return f'<w:r>{"".join(steps)}<w:fldChar w:fldCharType="separate"/></w:r>'


def plain(text, style="Normal"):
    return paragraph(run(text), style)


def parts(*body):
    (document,) = read_bytes(docx("".join(body)))
    return sections(document)


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (f"{run('Ras ')}<w:del>{run('never ')}</w:del><w:ins>{run('binds')}</w:ins>", "Ras binds"),
        (f"<w:moveFrom>{run('old')}</w:moveFrom><w:moveTo>{run('new')}</w:moveTo>", "new"),
        (run("p53") + field("ADDIN EN.CITE A binds B") + run("1,2", RAISED) + END, "p53 [1,2]"),
        (run("p53") + run("1", RAISED) + run("-3", RAISED) + run(" binds"), "p53 [1-3] binds"),
        (run("p27") + run("Kip", RAISED) + run("1", RAISED), "p27Kip1"),
        (run("NF-") + run("k", '<w:rFonts w:ascii="Symbol"/>') + run("B"), "NF-κB"),
        (
            run("TGF") + '<w:r><w:noBreakHyphen/><w:sym w:font="Symbol" w:char="F062"/></w:r>',
            "TGF-β",
        ),
        (run("seen") + run(" hidden", "<w:vanish/>"), "seen"),
    ],
)
def test_runs(runs, text):
    assert parts(paragraph(runs)) == [("body", text)]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    first = f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Ras binds ')}</w:p>"
    assert parts(first, plain("RAF1.")) == [("body", "Ras binds RAF1.")]


def test_a_text_box_is_read_once_after_its_paragraph():
    box = f"<w:txbxContent>{plain('Figure 1. A model.')}</w:txbxContent>"
    both = f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    assert parts(paragraph(f"{run('Ras ')}{both}</mc:AlternateContent></w:r>{run('binds.')}")) == [
        ("body", "Ras binds."),
        ("caption", "Figure 1. A model."),
    ]


@pytest.mark.parametrize(
    "bibliography",
    [
        paragraph(field("ADDIN ZOTERO_BIBL {}") + run("A binds B.")) + paragraph(run("Too.") + END),
        plain("A binds B.", "EB"),
        '<w:sdt><w:sdtPr><w:tag w:val="MENDELEY_BIBLIOGRAPHY"/></w:sdtPr>'
        f"<w:sdtContent>{plain('A binds B.')}</w:sdtContent></w:sdt>",
        plain("References") + plain("A binds B."),
    ],
)
def test_the_bibliography_is_left_out_but_not_what_follows(bibliography):
    assert parts(plain("Text."), bibliography, plain("Methods", "H1"), plain("Blots.")) == [
        *(("body", "Text."), ("methods", "Methods"), ("methods", "Blots.")),
    ]


def test_the_text_may_begin_without_a_heading_after_the_keywords():
    text = "Published data from 2010 show that Ras binds RAF1." * 9
    front = (plain(x) for x in ("Abstract", "In short.", "Keywords", "Ras; RAF1"))
    assert parts(*front, plain(text)) == [("abstract", "In short."), ("body", text)]


def test_sections():
    cells = f"<w:tc>{plain('References')}</w:tc><w:tc>{plain('JAK2')}</w:tc>"
    assert parts(
        paragraph(run("Ras binds to RAF1", "<w:b/>")),
        *(plain("Abstract", "H1"), plain("Results", "H2"), plain("In short.")),
        *(plain("Results", "H1"), plain("Binding", "H2"), f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>"),
        *(plain("Figure 2 shows it."), plain("Outlook for drugs", "H1")),
    ) == [
        *(("title", "Ras binds to RAF1"), ("abstract", "In short.")),
        *(
            ("results", "Results"),
            ("results", "Binding"),
            ("table", "References"),
            ("table", "JAK2"),
        ),
        *(("results", "Figure 2 shows it."), ("body", "Outlook for drugs")),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "an old .doc"),
        (docx(plain("")), "no text"),
    ],
    ids=["old", "blank"],
)
def test_messages(content, cause):
    with pytest.raises(PpimineError, match=cause):
        read_bytes(content, "paper.doc")


@pytest.mark.parametrize(
    ("text", "is_read"),
    [
        ("1. Cyclin D, CDK4 and p21 form a complex, as shown in 2019.", True),
        ("Lee J (2019) showed that MDM2 binds p53 at residues 17–29.", True),
        ("Correspondence to the yeast complex suggests that Sec1 binds it.", True),
        ("Funding for this was scarce, but MDM2 binds p53.", True),
        ("Correspondence to Ann Lee.", False),
        ("1. Lee J, Wu K. MDM2 binds p53. Cell Notes 2019;3:14.", False),
        ("Lee, J. K., van Roe, A. & Wu, K. (2019). MDM2 binds p53. Cell Notes 3, 14.", False),
        ("AB " * 2000 + "binds.", True),
    ],
    ids=lambda value: str(value)[:30],
)
def test_prose_is_told_from_references_and_notices(text, is_read):
    assert (("body", text) in parts(plain("Ras binds RAF1."), plain(text))) == is_read


def test_short_prose_after_keywords_is_read():
    found = parts(
        *map(plain, ["Keywords", "Ras, RAF1.", "Ras binds RAF1.", "Works cited", "A.", "B."])
    )
    assert found == [("body", "Ras binds RAF1.")]


def test_footnotes_are_read_unless_they_cite():
    texts = ("So does KRAS.", "A. Lee, “Ras binds RAF1,” Cell Notes 3 (2019): 14.")
    notes = "".join(f"<w:footnote>{plain(text)}</w:footnote>" for text in texts)
    (document,) = read_bytes(docx(plain("Ras binds RAF1."), notes))
    assert sections(document) == [("body", "Ras binds RAF1."), ("body", "So does KRAS.")]

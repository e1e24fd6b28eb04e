import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving.pubmed import PROLOG
from test_readers import until_error

from ppimine import PpimineError, read
from ppimine.document import Document, Paper
from ppimine.readers import markup, read_files
from ppimine.readers.source import Reading


def article(pmid, title="A title.", inside="", beside="", data=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>"
        f"<ArticleTitle>{title}</ArticleTitle>{inside}</Article>{beside}</MedlineCitation>"
        f"<PubmedData>{data}</PubmedData></PubmedArticle>\n"
    )


def pubmed(*records, prolog=PROLOG):
    return f"{prolog}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"


def dois(*values):
    ids = "".join(f'<ArticleId IdType="doi">{value}</ArticleId>' for value in values)
    return f"<ArticleIdList>{ids}</ArticleIdList>"


def corrections(kind):
    return (
        f'<CommentsCorrectionsList><CommentsCorrections RefType="{kind}"><PMID>999</PMID>'
        "</CommentsCorrections></CommentsCorrectionsList>"
    )


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        (tmp_path / "a.xml").write_bytes(content.encode(encoding))
        return tmp_path / "a.xml"

    return save


def test_markup_and_labelled_parts(saved):
    abstract = (
        '<Abstract><AbstractText Label="AIMS">To study p21<sup>Cip1</sup> <i>in vivo</i>'
        '</AbstractText><AbstractText Label="RESULTS">K <m:math xmlns:m="m">\n <m:mi>d</m:mi>\n'
        " <m:mn>1</m:mn>\n</m:math> &lt; 2.</AbstractText>"
        "<CopyrightInformation>Ours.</CopyrightInformation></Abstract>"
    )
    [document] = read(saved(pubmed(article(1, "<i>Myc</i>&nbsp;&alpha;.", abstract))))
    assert [(p.section, document.text[p.start : p.end]) for p in document.passages] == [
        ("title", "Myc α."),
        ("abstract", "To study p21Cip1 in vivo"),
        ("abstract", "K d1 < 2."),
    ]


def test_metadata(saved):
    inside = (
        "<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>"
        '</JournalIssue></Journal><ELocationID EIdType="doi" ValidYN="N">10.1000/no</ELocationID>'
        "<PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList>"
    )
    revised = "<DateRevised><Year>2021</Year><Month>3</Month><Day>04</Day></DateRevised>"
    cited = f"<ReferenceList><Reference>{dois('10.1000/cited')}</Reference></ReferenceList>"
    content = pubmed(
        article(1, "T.", inside, revised + corrections("RetractionIn"), dois("10.1000/OWN")),
        article(2, "T.", "", corrections("RetractionOf"), cited),
    )
    assert [document.paper for document in read(saved(content))] == [
        Paper("1", "10.1000/own", "T.", 1998, review=True, retracted=True, revised="2021-03-04"),
        Paper("2", title="T."),
    ]


def test_placeholder_titles_and_other_abstracts(saved):
    others = "".join(
        f'<OtherAbstract Language="{language}"><AbstractText>{text}</AbstractText></OtherAbstract>'
        for language, text in [("ger", "Es bindet."), ("eng", "It binds.")]
    )
    content = pubmed(
        article(1, "[Not Available].", "<VernacularTitle>Die Kinase.</VernacularTitle>", others),
        article(2, "[Not Available]."),
    )
    assert [(d.paper.title, d.text) for d in read(saved(content))] == [
        ("Die Kinase.", "Die Kinase.\n\nIt binds."),
        (None, ""),
    ]


def test_books_and_bare_citations(saved):
    book = "<Book><BookTitle>A book</BookTitle><PubDate><Year>2001</Year></PubDate></Book>"
    records = (
        f"<PubmedBookArticle><BookDocument><PMID>3</PMID>{book}{more}</BookDocument>"
        "</PubmedBookArticle>"
        for more in ("", f"{dois('10.1000/b')}<ArticleTitle>A chapter</ArticleTitle>")
    )
    assert [document.paper for document in read(saved(pubmed(*records)))] == [
        Paper("3", None, "A book", 2001),
        Paper("3", "10.1000/b", "A chapter", 2001),
    ]
    bare = "<MedlineCitation><PMID>4</PMID><ArticleTitle>T</ArticleTitle></MedlineCitation>" * 2
    path = saved(f"<MedlineCitationSet>{bare}</MedlineCitationSet>")
    assert [document.id for document in read(path)] == ["4", "4"]


def test_deletions_come_only_when_asked_for(saved):
    notices = "<DeleteCitation><PMID>4</PMID><PMID>5</PMID></DeleteCitation>"
    path = saved(pubmed(notices, "<DeleteDocument><PMID>6</PMID></DeleteDocument>"))
    assert not list(read(path))
    assert list(read_files([path], pytest.fail, Reading(deletions=True))) == [
        Document(pmid, "", paper=Paper(pmid, deleted=True)) for pmid in "456"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_replies_joined_in_one_file(saved, encoding):
    prolog = PROLOG.replace(" ?>", ' encoding="UTF-8"?>')
    replies = (pubmed(article(pmid, "IκBα"), prolog=prolog) for pmid in (1, 2))
    documents = read(saved("\n\n" + "\ufeff".join(replies), encoding))
    assert [(d.id, d.text) for d in documents] == [("1", "IκBα"), ("2", "IκBα")]


def test_a_declared_encoding(saved):
    prolog = '<?xml version="1.0" encoding="ISO-8859-1"?>'
    [document] = read(saved(pubmed(article(1, "5 µM"), prolog=prolog), "latin-1"))
    assert document.text == "5 µM"


@given(st.integers(1, 80))
def test_elements_do_not_depend_on_where_reads_end(size):
    class Trickle(io.BytesIO):
        def read1(self, _):
            return self.read(size)

    one = ' \n<?xml version="1.0"?>\n<a><b>é</b><b><![CDATA[<?xml version="1.0"?>]]></b></a>'
    texts = [markup.text_of(b) for b in markup.elements(Trickle(one.encode() * 3), ["b"])]
    assert texts == ["é", '<?xml version="1.0"?>'] * 3


@pytest.mark.parametrize("damage", [None, b"<", b"& ", b"</z>", b"\x01", b"\xff"])
def test_no_element_is_given_in_part(damage):
    whole = b"<a>" + b'<b k="1"><c>one &amp; <i>2</i></c><d>two</d></b>\n' * 2 + b"</a>"
    for end in range(len(whole)):
        file, texts = io.BytesIO(whole[:end] + (damage + whole[end:] if damage else b"")), []
        with pytest.raises(PpimineError):
            for element in markup.elements(file, ["b"]):
                texts.append(markup.text_of(element))
        assert texts == ["one & 2two"] * whole[:end].count(b"</b>")


def test_elements_are_dropped_once_read():
    file = io.BytesIO(b"<a>" + b"<b>text</b><c/>" * 2_000 + b"</a>")
    assert max(len(list(b.itersiblings(preceding=True))) for b in markup.elements(file, ["b"])) == 2


@pytest.mark.parametrize(
    ("tail", "cause"),
    [
        ("<PubmedArticle><Med", "truncated"),
        (pubmed(article(3)), "truncated"),
        ("<a></b>", "malformed"),
        (article(3, "&nbsp;") + "</PubmedArticleSet>", "malformed XML (Entity 'nbsp' not defined"),
    ],
)
def test_broken_xml_gives_the_records_before_the_fault(saved, tail, cause):
    second = f'<?xml version="1.0"?><PubmedArticleSet>\n{article(2)}<x/>{tail}'
    documents, message = until_error(saved(pubmed(article(1)) + second))
    assert [document.id for document in documents] == ["1", "2"]
    assert f"line 8: {cause}" in message


def test_truncated_archive_gives_the_records_before_the_cut(tmp_path):
    whole = gzip.compress(pubmed(*map(article, range(500))).encode())
    (tmp_path / "a.xml.gz").write_bytes(whole[:-8])
    documents, message = until_error(tmp_path / "a.xml.gz")
    assert len(documents) == 500
    assert "after 500 documents: truncated" in message


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<notes><p>x</p></notes>", "root is <notes>"), (pubmed(), "holds no record")],
)
def test_xml_without_records(saved, content, cause):
    assert cause in until_error(saved(content))[1]


@pytest.mark.parametrize(
    ("declarations", "cause"),
    [
        ('<!ENTITY x SYSTEM "{uri}">', "the entity &x; is not read"),
        ('<!ENTITY % p SYSTEM "{uri}"> %p;', "the entity &x; is not read"),
        ('<!ENTITY x "hidden">', "the entity &x; is not read"),
        (
            '<!ENTITY e0 "hidden">'
            + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
            + '<!ENTITY x "&e9;">',
            "entity",
        ),
    ],
    ids=["file", "parameter", "text", "nested"],
)
def test_no_declared_entity_is_expanded(saved, tmp_path, declarations, cause):
    (tmp_path / "other").write_text('<!ENTITY x "hidden">')
    subset = declarations.format(uri=(tmp_path / "other").as_uri())
    prolog = f'<!DOCTYPE PubmedArticleSet SYSTEM "{(tmp_path / "other").as_uri()}" [{subset}]>'
    documents, message = until_error(saved(pubmed(article(1, "&x;"), prolog=prolog)))
    assert not documents and cause in message and "hidden" not in message


def test_an_unknown_entity_costs_only_its_record(saved):
    documents, message = until_error(saved(pubmed(article(1), article(2, "&notx;"), article(3))))
    assert [document.id for document in documents] == ["1", "3"]
    assert "line 5: the entity &notx; is not read" in message


def test_a_declared_entity_is_not_expanded_in_an_attribute():
    file = io.BytesIO(b'<!DOCTYPE a [<!ENTITY x "y">]><a k="&x;"/>')
    with pytest.raises(PpimineError, match="&x;"):
        next(markup.elements(file, ["a"]))

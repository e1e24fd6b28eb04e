"""Records as whole papers and as archives of them, and the parts to make other papers from."""

import io
import tarfile
import textwrap
import zipfile
from typing import NamedTuple
from xml.sax.saxutils import escape

from ppimine.readers.formats import documents_of
from ppimine.readers.source import Source
from saving import Saver

WORD = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


class Text(NamedTuple):
    """On a PDF page of 600 by 800 points, from its top left. A letter is half as wide as `size`."""

    x: float
    y: float
    text: str
    size: float = 10
    font: str = "Roman"
    turn: str = "1 0 0 1"


def read_bytes(content, name="file"):
    return list(documents_of(Source(io.BytesIO(content), name)))


def sections(document):
    return [(part.section, document.text[part.start : part.end]) for part in document.passages]


def article(record):
    kind = "review-article" if record.review else "research-article"
    return f"""<article article-type="{kind}">
  <front><article-meta>
    <article-id pub-id-type="pmid">{record.pmid}</article-id>
    <article-id pub-id-type="doi">{escape(record.doi)}</article-id>
    <title-group><article-title>{escape(record.title)}</article-title></title-group>
    <pub-date pub-type="epub"><year>{record.year}</year></pub-date>
    <abstract><p>{escape(record.abstract)}</p></abstract>
  </article-meta></front>
</article>
"""


def tar(members, mode="w:gz"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode=mode) as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def docx(body, footnotes=None):
    names = {"Titel": "Title", "H1": "heading 1", "H2": "heading 2", "EB": "EndNote Bibliography"}
    styles = (f'<w:style w:styleId="{x}"><w:name w:val="{y}"/></w:style>' for x, y in names.items())
    return zipped(
        {
            "[Content_Types].xml": "<Types/>",
            "word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {WORD}>{''.join(styles)}</w:styles>",
        }
        | (
            {"word/footnotes.xml": f"<w:footnotes {WORD}>{footnotes}</w:footnotes>"}
            if footnotes
            else {}
        )
    )


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(runs, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def pdf(pages, properties=None, trailer=""):
    """Each letter gets a code, which the fonts map back to Unicode. None has a shape of its own."""
    texts = [text for page in pages for text in page]
    letters = sorted({letter for text in texts for letter in text.text})
    codes = {letter: f"{code:04X}" for code, letter in enumerate(letters, start=1)}
    unicode = "".join(
        f"1 beginbfchar <{code}> <{letter.encode('utf-16-be').hex()}> endbfchar\n"
        for letter, code in codes.items()
    )
    fonts = "".join(
        f"/{font} <</Type/Font/Subtype/Type0/BaseFont/{font}/Encoding/Identity-H/ToUnicode 4 0 R"
        f"/DescendantFonts[<</Type/Font/Subtype/CIDFontType2/BaseFont/{font}/DW 500>>]>>"
        for font in sorted({text.font for text in texts})
    )
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(pages)))
    stated = (f"/{x} <{y.encode('utf-16').hex()}>" for x, y in (properties or {}).items())
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 600 800]>>",
        f"<<{''.join(stated)}>>",
        _stream(f"begincmap\n{unicode}endcmap"),
        f"<</Font<<{fonts}>>>>",
    ]
    for page in pages:
        drawn = (
            f"BT /{font} {size} Tf {turn} {x} {800 - y} Tm <{''.join(map(codes.get, text))}> Tj ET"
            for x, y, text, size, font, turn in page
        )
        objects.append(
            f"<</Type/Page/Parent 2 0 R/Resources 5 0 R/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(_stream("\n".join(drawn)))
    file, table = io.StringIO(), [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"]
    file.write("%PDF-1.7\n")
    for number, content in enumerate(objects, start=1):
        table.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{content}\nendobj\n")
    table.append(f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 3 0 R{trailer}>>\n")
    return f"{file.getvalue()}{''.join(table)}startxref\n{file.tell()}\n%%EOF\n".encode()


def _stream(content):
    return f"<</Length {len(content)}>>\nstream\n{content}\nendstream"


def _jats(records):
    articles = "".join(map(article, records))
    return f"{DECLARATION}<pmc-articleset>\n{articles}</pmc-articleset>\n".encode()


def _articles(records):
    return {f"xml/{n:07}.nxml": article(record).encode() for n, record in enumerate(records)}


def _tei(records):
    (record,) = records
    return f"""{DECLARATION}<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title level="a" type="main">{escape(record.title)}</title></titleStmt>
      <publicationStmt><date type="published" when="{record.year}"/></publicationStmt>
      <sourceDesc><biblStruct>
        <idno type="DOI">{escape(record.doi)}</idno><idno type="PMID">{record.pmid}</idno>
      </biblStruct></sourceDesc>
    </fileDesc>
    <profileDesc><abstract><div><p>{escape(record.abstract)}</p></div></abstract></profileDesc>
  </teiHeader>
  <text><body/></text>
</TEI>
""".encode()


def _imprint(record):
    return [f"doi:{record.doi}", f"PMID: {record.pmid}", f"Published 1 May {record.year}"]


def _docx(records):
    (record,) = records
    lines = (paragraph(run(line)) for line in _imprint(record))
    abstract = paragraph(run("Abstract"), "H1") + paragraph(run(record.abstract))
    return docx(paragraph(run(record.title), "Titel") + "".join(lines) + abstract)


def _pdf(records):
    (record,) = records
    lines = [(line, 16, "Bold") for line in _wrapped(record.title, 60)]
    for line in _imprint(record):
        lines += [("", 8, "Roman"), (line, 8, "Roman")]
    lines += [("Abstract", 12, "Bold")]
    lines += [(line, 10, "Roman") for line in _wrapped(record.abstract, 100)]
    pages, y = [[]], 50
    for line, size, font in lines:
        if (y := y + 1.2 * size) > 750:
            pages.append([])
            y = 62
        pages[-1].append(Text(50, y, line, size, font))
    return pdf(pages, {"Title": record.title})


def _wrapped(text, width):
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


_PRINTED = ("pmid", "doi", "title", "year")
_ALL = (*_PRINTED, "review")

SAVERS = [
    Saver("articles.nxml", _jats, _ALL),
    Saver("articles.tar.gz", lambda records: tar(_articles(records)), _ALL, is_text=False),
    Saver("articles.zip", lambda records: zipped(_articles(records)), _ALL, is_text=False),
    Saver("paper.tei.xml", _tei, _PRINTED, many=False),
    Saver("paper.docx", _docx, _PRINTED, many=False, is_text=False),
    Saver("paper.pdf", _pdf, _PRINTED, many=False, is_text=False),
]

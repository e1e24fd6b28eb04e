"""An Excel workbook with filters, a frozen header, and links to PubMed in a `pmid` column.

It is streamed straight into the archive: XlsxWriter takes six times as long, and temporary files.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from ppimine.writers.omitted import Omitted
from ppimine.writers.tables.sheet import (
    DECLARATION,
    MAIN,
    MAX_CELL,
    MAX_LINKS,
    OFFICE,
    RELATIONS,
    Sheet,
)
from ppimine.writers.tables.table import Table

MEASURED_ROWS, MAX_WIDTH = 200, 80
PUBMED = "https://pubmed.ncbi.nlm.nih.gov"

_STYLES = f"""<styleSheet {MAIN}>
<fonts count="3">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
<font><u/><sz val="11"/><color rgb="FF0563C1"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="2" fillId="0" borderId="0" xfId="0" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""


def write_xlsx(table: Table, file: BinaryIO) -> list[Omitted]:
    """Rows past the end of a sheet go on in the next one."""
    names, rows = list(table.columns), iter(table.rows)
    sample = list(islice(rows, MEASURED_ROWS))
    widths = [
        min(max(len(str(value or "")) for value in column) + 4, MAX_WIDTH)
        for column in zip(names, *sample, strict=True)
    ]
    areas, unlinked, cut = [], 0, 0
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        _add(archive, "_rels/.rels", _relations([("officeDocument", "xl/workbook.xml")]))
        for number, rest in enumerate(_while_any(chain(sample, rows)), start=1):
            sheet = Sheet(names, widths)
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w") as part:
                sheet.write(rest, part)
            if links := [("hyperlink", f"{PUBMED}/{pmid}/") for pmid in sheet.links.values()]:
                _add(archive, f"xl/worksheets/_rels/sheet{number}.xml.rels", _relations(links))
            areas.append(sheet.area)
            unlinked, cut = unlinked + sheet.unlinked, cut + sheet.cut
        _add_workbook(archive, areas)
    lost = (
        Omitted(unlinked, "PubMed link", f"Excel holds {MAX_LINKS:,} links a sheet"),
        Omitted(cut, "cell ending", f"Excel holds {MAX_CELL:,} characters a cell"),
    )
    return [each for each in lost if each.number]


def _while_any(rows: Iterator[Sequence[Any]]) -> Iterator[Iterator[Sequence[Any]]]:
    """The rows not yet taken, again and again until there are none."""
    yield rows
    for row in rows:
        yield chain([row], rows)


def _add_workbook(archive: ZipFile, areas: list[str]) -> None:
    numbers = range(1, len(areas) + 1)
    sheets = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="rId{n}"/>' for n in numbers)
    filters = "".join(
        f'<definedName name="_xlnm._FilterDatabase" localSheetId="{n - 1}" hidden="1">'
        f"Sheet{n}!{area}</definedName>"
        for n, area in enumerate(areas, start=1)
    )
    workbook = (
        f'<workbook {MAIN} xmlns:r="{RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets><definedNames>{filters}</definedNames></workbook>"
    )
    parts = [
        *(("worksheet", f"worksheets/sheet{n}.xml") for n in numbers),
        ("styles", "styles.xml"),
    ]
    _add(archive, "xl/workbook.xml", workbook)
    _add(archive, "xl/styles.xml", _STYLES)
    _add(archive, "xl/_rels/workbook.xml.rels", _relations(parts))
    _add(archive, "[Content_Types].xml", _content_types([("sheet.main", "workbook.xml"), *parts]))


def _relations(targets: Iterable[tuple[str, str]]) -> str:
    external = ' TargetMode="External"'
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{RELATIONS}/{kind}" Target="{target}"'
        f"{external * (kind == 'hyperlink')}/>"
        for number, (kind, target) in enumerate(targets, start=1)
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{entries}</Relationships>'


def _content_types(parts: Iterable[tuple[str, str]]) -> str:
    vendor = "application/vnd.openxmlformats"
    entries = "".join(
        f'<Override PartName="/xl/{name}" '
        f'ContentType="{vendor}-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, name in parts
    )
    return (
        f'<Types xmlns="{OFFICE}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{vendor}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{entries}</Types>'
    )


def _add(archive: ZipFile, name: str, xml: str) -> None:
    with archive.open(name, "w") as part:
        part.write((DECLARATION + xml).encode())

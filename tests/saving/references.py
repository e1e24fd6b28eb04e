"""Reference exports and tables."""

import csv
import io
import re
import textwrap

from saving import Saver

ALL = ("pmid", "doi", "title", "year", "review")
MARKUP = r"<(?=[/A-Za-z])|&(?=[#\w]+;)|\$(?=[^$]{0,21}[\\{])"
LATEX = {
    **{sign: f"\\{sign}" for sign in "{}$&%#_"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"α": r"$\alpha$", "β": r"$\beta$", "κ": r"$\kappa$", "é": r"{\'e}", "ü": r"{\"u}"},
    "@": "{@}",
}


def escaped(text):
    """Exports may hold HTML, so what would look like markup is written as an entity."""
    return re.sub(MARKUP, lambda sign: f"&#{ord(sign[0])};", text)


def wrapped(text):
    lines = textwrap.wrap(text, 72, break_long_words=False, break_on_hyphens=False)
    return "\n   ".join(lines)


def latex(text):
    text = escaped(text).translate(str.maketrans(LATEX))
    return wrapped(re.sub(r"([-`'])(?=\1)", r"\1{}", text))


def kind(record):
    return "Review" if record.review else "Article"


def fields(record):
    title, abstract = escaped(record.title), escaped(record.abstract)
    return [title, abstract, record.year, kind(record), record.doi, record.pmid]


def tagged(records, opening, tags, closing, shape=str):
    return "".join(
        opening
        + "".join(
            f"{tag} {shape(str(value))}\n"
            for tag, value in zip(tags, fields(record), strict=True)
            if value
        )
        + closing
        for record in records
    )


def ris(records):
    tags = [f"{tag}  -" for tag in ("TI", "AB", "PY", "M3", "DO", "AN")]
    return tagged(records, "TY  - JOUR\nAU  - Doe, J.\n", tags, "DP  - NLM\nER  - \n\n").encode()


def endnote(records):
    tags = ("%T", "%X", "%D", "%9", "%R", "%M")
    return tagged(records, "%0 Journal Article\n%A Doe, J.\n", tags, "%W NLM\n\n").encode()


def wos(records):
    tags = ("TI", "AB", "PY", "DT", "DI", "PM")
    body = tagged(records, "PT J\nAU Doe, J\n", tags, "ER\n\n", wrapped)
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{body}EF\n".encode()


def bibtex(records):
    return "".join(
        f"@article{{doe{record.year},\n  author = {{Doe, J.}},\n"
        f"  title = {{{{{latex(record.title)}}}}},\n  abstract = {{{latex(record.abstract)}}},\n"
        f"  year = {record.year},\n  type = {{{kind(record)}}},\n"
        f'  doi = {{{latex(record.doi)}}},\n  pmid = "{record.pmid}"\n}}\n\n'
        for record in records
    ).encode()


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue().encode()


def table(records):
    header = ["Title", "Abstract", "Year", "Document Type", "DOI", "PubMed ID"]
    return [header, *map(fields, records)]


def embase_by_row(records):
    labels = ("TITLE", "ABSTRACT", "PUBLICATION YEAR", "PUBLICATION TYPE", "DOI", "MEDLINE PMID")
    rows = [["SEARCH QUERY", "'protein interaction'/exp"], ["-" * 40], []]
    for record in records:
        rows += [*(pair for pair in zip(labels, fields(record), strict=True) if pair[1]), []]
    return delimited(rows, quoting=csv.QUOTE_ALL)


def workbook(**sheets):
    import xlsxwriter

    file = io.BytesIO()

    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write
                    write(number, column, cell)
    return file.getvalue()


SAVERS = [
    Saver("export.ris", ris, ALL),
    Saver("export.enw", endnote, ALL),
    Saver("savedrecs.ciw", wos, ALL),
    Saver("library.bib", bibtex, ALL),
    Saver("scopus.csv", lambda records: delimited(table(records)), ALL),
    Saver("papers.tsv", lambda records: delimited(table(records), delimiter="\t"), ALL),
    Saver("embase.csv", embase_by_row, ALL),
    Saver("papers.xlsx", lambda records: workbook(Papers=table(records)), ALL, is_text=False),
]

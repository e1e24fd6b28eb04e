"""BioC and PubTator as NCBI's PubTator3 exports them, and JSON Lines."""

import json
from xml.sax.saxutils import escape

from saving import Record, Saver


def _passages(record):
    about = {"type": "title", "year": str(record.year), "article-id_doi": record.doi}
    yield about | {"article-id_pmid": record.pmid}, 0, record.title
    yield {"type": "abstract"}, len(record.title) + 1, record.abstract


def bioc_xml(records: list[Record]) -> bytes:
    lines = ["<?xml version='1.0' encoding='UTF-8'?>", "<!DOCTYPE collection SYSTEM 'BioC.dtd'>"]
    lines.append("<collection><source>PubTator</source><date></date><key>BioC.key</key>")
    for record in records:
        lines.append(f"<document><id>{record.pmid}</id>")
        for infons, offset, text in _passages(record):
            told = "".join(f'<infon key="{k}">{escape(v)}</infon>' for k, v in infons.items())
            lines.append(f"<passage>{told}<offset>{offset}</offset>")
            lines.append(f"<text>{escape(text)}</text></passage>")
        lines.append("</document>")
    return "\n".join([*lines, "</collection>\n"]).encode()


def _bioc_document(record):
    empty = {"sentences": [], "annotations": [], "relations": []}
    passages = [
        {"infons": infons, "offset": offset, "text": text, **empty}
        for infons, offset, text in _passages(record)
    ]
    return {"id": record.pmid, "infons": {}, "passages": passages, "relations": []}


def bioc_json(records: list[Record]) -> bytes:
    documents = list(map(_bioc_document, records))
    collection = {"source": "PubTator", "date": "", "key": "", "infons": {}, "documents": documents}
    return json.dumps(collection, ensure_ascii=False, indent=2).encode()


def bioc_lines(records: list[Record]) -> bytes:
    return "".join(json.dumps(_bioc_document(record)) + "\n" for record in records).encode()


def pubtator(records: list[Record]) -> bytes:
    return "".join(f"{x.pmid}|t|{x.title}\n{x.pmid}|a|{x.abstract}\n\n" for x in records).encode()


def jsonl(records: list[Record]) -> bytes:
    return "".join(json.dumps(x._asdict(), ensure_ascii=False) + "\n" for x in records).encode()


_IN_BIOC = ("pmid", "doi", "title", "year")

SAVERS = [
    Saver("papers.bioc.xml", bioc_xml, _IN_BIOC),
    Saver("papers.bioc.json", bioc_json, _IN_BIOC),
    Saver("papers.bioc.jsonl", bioc_lines, _IN_BIOC),
    Saver("papers.pubtator", pubtator, ("pmid", "title")),  # a PMID of seven or eight digits
    Saver("papers.jsonl", jsonl, (*_IN_BIOC, "review")),
]

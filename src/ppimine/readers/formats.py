"""Choosing a file's reader. The content comes first, since exports are often saved as .txt."""

from collections.abc import Iterator
from importlib import import_module

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers import annotated, fulltext, pubmed, references
from ppimine.readers.signatures import Format, starts, xml_root
from ppimine.readers.source import Source, extension
from ppimine.readers.stream import HEAD_BYTES

FORMATS = (
    *fulltext.FORMATS,
    *pubmed.FORMATS,
    *annotated.FORMATS,
    Format("jsonl", (".jsonl", ".ndjson", ".json"), starts(r'\{[ \t]*"')),
    *references.FORMATS,
)
_BY_EXTENSION = {x: form.module for form in FORMATS[::-1] for x in form.extensions} | {
    ".txt": "text"
}
EXTENSIONS = tuple(sorted(_BY_EXTENSION))
_NOTES = (".md", ".markdown")  # no export is named so, while a note may quote any format


def documents_of(source: Source) -> Iterator[Document]:
    """A record without text is a document, but a file without any is also reported."""
    document: Document | None = None
    module = annotated.BRAT if annotated.is_brat(source) else _module(source)
    has_text = module == annotated.BRAT  # each of whose files is one record of a corpus
    for document in import_module(f"ppimine.readers.{module}").read(source):
        has_text = has_text or bool(document.text) or document.paper.deleted
        if source.reading.deletions or not document.paper.deleted:
            yield document
    if not has_text:
        raise PpimineError("no record has any text" if document else "the file holds no record")


def _module(source: Source) -> str:
    if not source.head.strip() and len(source.head) < HEAD_BYTES // 4:
        raise PpimineError("the file is empty")
    if extension(source.name) in _NOTES and "\0" not in source.head:
        return "text"
    for form in FORMATS:
        if form.signature(source):
            return form.module
    if "\0" in source.head:
        raise PpimineError("a binary file, of no format that ppimine reads")
    if (root := xml_root(source)) and starts(r"<[?!]|<html")(source):
        raise PpimineError(f"XML or HTML of no format that ppimine reads: its root is <{root}>")
    if starts(r'\[\s*\{\s*"|\{\r?\n\s*"')(source):
        raise PpimineError("line 1: a JSON array or indented JSON; write one object a line")
    return _BY_EXTENSION.get(extension(source.name), "text")

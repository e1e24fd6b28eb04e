"""The counts that a run ends with."""

from dataclasses import dataclass, fields

from ppimine.document import Document


@dataclass
class Tally:
    """`known` documents were in the store already, and are in no other count."""

    documents: int = 0
    interactions: int = 0
    without_abstract: int = 0  # but with a title
    without_text: int = 0
    deletions: int = 0
    known: int = 0
    replaced_files: int = 0

    def count(self, document: Document, interactions: int) -> None:
        if document.paper.deleted:
            self.deletions += 1
            return
        self.documents += 1
        self.interactions += interactions
        if not document.text.strip():
            self.without_text += 1
        elif not has_abstract(document):
            self.without_abstract += 1

    def include(self, other: "Tally") -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))


def has_abstract(document: Document) -> bool:
    """Any text beside a title counts as one."""
    if not document.passages:
        return bool(document.text.strip())
    others = (passage for passage in document.passages if passage.section != "title")
    return any(document.text[passage.start : passage.end].strip() for passage in others)

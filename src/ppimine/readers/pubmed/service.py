"""The records of a PubMed search, or of a list of PMIDs."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.readers.markup import Element, text_of
from ppimine.readers.pubmed.eutils import ask
from ppimine.readers.pubmed.pmids import pmid_in
from ppimine.readers.pubmed.xml import RECORDS, document_in

CAP = 9_999  # PubMed gives no more of one search
BATCH = 200
LISTED = 50

_ALL_DAYS = (date(1700, 1, 1), date(2200, 1, 1))
_NOTES = {
    "PhraseNotFound": "did not find",
    "QuotedPhraseNotFound": "did not find the phrase",
    "FieldNotFound": "does not know the field",
    "PhraseIgnored": "ignored",
    "OutputMessage": "says:",
}


class _Found(NamedTuple):
    total: int
    pmids: list[str]
    notes: list[str]


def search(
    query: str,
    *,
    counted: Callable[[int], None] = lambda total: None,
    warn: Callable[[str], None] = warnings.warn,
) -> Iterator[Document]:
    """Stream the records that a PubMed query finds.

    `counted` is told how many there are, and `warn` of each part of the query that PubMed did not
    use. If some could not be had, a PpimineError says so after all the others.
    """
    if not query.strip():
        raise PpimineError("the PubMed query is empty")
    found = _search(query)
    for note in found.notes:
        warn(note)
    counted(found.total)
    listed, missing = 0, list[str]()
    for pmids in _lists(query, found, *_ALL_DAYS):
        listed += len(pmids)
        yield from _fetch(pmids, missing)
    faults = [_naming(missing)] if missing else []
    if listed < found.total:
        faults.append(
            f"PubMed listed only {listed:,} of the query's {found.total:,} records, and lists at "
            f"most {CAP:,} that it entered on one day; narrow the query, or read the baseline files"
        )
    if faults:
        raise PpimineError("; ".join(faults))


def fetch(
    pmids: Iterable[str | int], *, counted: Callable[[int], None] = lambda total: None
) -> Iterator[Document]:
    """Stream the records of the PMIDs, each once, in their order.

    `counted` is told how many there are. Those that PubMed lacks are named in a PpimineError,
    after all the others.
    """
    given = [pmids] if isinstance(pmids, str) else pmids
    wanted, missing = list(dict.fromkeys(pmid_in(str(pmid)) for pmid in given)), list[str]()
    counted(len(wanted))
    yield from _fetch(wanted, missing)
    if missing:
        raise PpimineError(_naming(missing))


def _fetch(pmids: list[str], missing: list[str]) -> Iterator[Document]:
    tags = ("PubmedArticleSet", *RECORDS)
    for start in range(0, len(pmids), BATCH):
        batch = pmids[start : start + BATCH]
        fields = {"id": ",".join(batch), "retmode": "xml"}
        *records, _ = ask("efetch", fields, tags, lambda record: document_in(record, "PubMed"))
        received = {document.id: document for document in records}
        missing += (pmid for pmid in batch if pmid not in received)
        yield from (received[pmid] for pmid in batch if pmid in received)


def _naming(missing: list[str]) -> str:
    more = f" and {len(missing) - LISTED:,} more" if missing[LISTED:] else ""
    return f"PubMed sent no record for PMID {', '.join(missing[:LISTED])}{more}"


def _lists(query: str, found: _Found, first: date, last: date) -> Iterator[list[str]]:
    """Halve the days until each part is within the cap; the latest part comes first.

    A record has one day of entry, but may have two of publication, so no other date would do.
    """
    if found.total <= CAP or first == last:
        yield found.pmids
        return
    middle = first + (last - first) // 2
    halves = [(middle + timedelta(days=1), last), (first, middle)]
    results = [_search(query, *days) for days in halves]
    if all(result.total >= found.total for result in results):
        raise PpimineError(
            "PubMed does not narrow the query by date, so it cannot be read in parts"
        )
    for result, days in zip(results, halves, strict=True):
        yield from _lists(query, result, *days)


def _search(query: str, first: date | None = None, last: date | None = None) -> _Found:
    fields = {"term": query, "retmax": str(CAP)}
    if first and last:
        fields |= {
            "datetype": "edat",
            "mindate": f"{first:%Y/%m/%d}",
            "maxdate": f"{last:%Y/%m/%d}",
        }
    return ask("esearch", fields, ("eSearchResult",), _found)[0]


def _found(result: Element) -> _Found:
    if not (count := text_of(result.find("Count"))).isdecimal():
        raise PpimineError("the reply has no count")
    notes = [
        f"PubMed {_NOTES[str(note.tag)]} {text}"
        for note in result.iter(*_NOTES)
        if (text := text_of(note)) != "No items found."
    ]
    return _Found(int(count), [text_of(pmid) for pmid in result.iterfind("IdList/Id")], notes)

"""Texts that come with mentions and relations.

Besides `read`, the modules of BioC, PubTator and brat have `records`, which adds the relations.
Annotations are looked at only if `source.reading.given_mentions` asks for them.
"""

import re
from pathlib import Path

from ppimine.readers.signatures import Format, has_root, starts
from ppimine.readers.source import Source

BRAT = "annotated.brat"
ANNOTATIONS = (".ann", ".a1", ".a2")

_PUBTATOR = r"[^\s|]*\w\|(?:t|a|front)\||([^|\n]++)\|t\|.*\n\1\|a\|"
_JSON = starts(r'[\[\s]*+\{\s*"')
_BIOC_LIST = re.compile(r'"(?:documents|PubTator3)"\s*:\s*\[|"passages"\s*:\s*\[\s*\{')
_BIOC_KEY = re.compile(r'"(?:infons|offset)"\s*:')


def _is_bioc_json(source: Source) -> object:
    return _JSON(source) and _BIOC_LIST.search(source.head) and _BIOC_KEY.search(source.head)


def annotation_files(path: Path) -> list[Path]:
    """Those of a brat text: its .ann, or else its .a1 and .a2."""
    if path.suffix not in (".txt", *ANNOTATIONS):
        return []
    found = [file for file in map(path.with_suffix, ANNOTATIONS) if file.is_file()]
    return found[:1] if found and found[0].suffix == ".ann" else found


def text_of_brat(path: Path) -> Path:
    """A shell's `*` names a brat document two or three times; this is its one name."""
    text = path.with_suffix(".txt") if path.suffix in ANNOTATIONS and path.is_file() else path
    return text if text.exists() else path


def is_brat(source: Source) -> bool:
    """Told by the files beside it, since its text may be anything."""
    return bool(source.path and annotation_files(source.path))


FORMATS = (
    Format("annotated.corpus", (), has_root("corpus")),
    Format("annotated.bioc_xml", (".bioc", ".biocxml"), has_root("collection", "BioC")),
    Format("annotated.bioc_json", (".biocjson",), _is_bioc_json),
    Format("annotated.pubtator", (".pubtator",), starts(_PUBTATOR)),
    Format(BRAT, (), starts(r"T\d+\t\S+ \d+ \d[\d ;]*\t")),
)

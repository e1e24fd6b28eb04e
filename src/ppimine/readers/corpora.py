"""Files as labelled corpora, for `train` and `evaluate`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ppimine.corpus import Corpus, LabelledPair
from ppimine.errors import PpimineError, naming
from ppimine.readers import annotated
from ppimine.readers.annotated import corpus
from ppimine.readers.annotated.labels import labelled_pairs
from ppimine.readers.annotated.records import Record
from ppimine.readers.signatures import xml_root
from ppimine.readers.source import Reading, Source, extension, opened
from ppimine.readers.verdicts import judged_pairs, verdicts_at

Records = dict[tuple[str, str], Record]  # by ID, and by text unless the ID is a PMID

_CORPUS_XML = "annotated.corpus"
_ANNOTATED = Reading(given_mentions=True)
_ALWAYS = {".xml", *(ending for form in annotated.FORMATS for ending in form.extensions)}
_BY_CONTENT = (".txt", ".json", ".jsonl", ".ndjson")


def read_corpora(*inputs: str | os.PathLike[str]) -> list[Corpus]:
    """The labelled corpora of corpus XML, BioC, PubTator and brat files, and of verdicts.

    Corpus XML files with one `source`, such as a train and a test file, join into one corpus.
    So do the other files directly in a folder that is given, and the brat files of any one folder.
    """
    joined: dict[str, tuple[LabelledPair, ...]] = {}
    gathered: dict[Path, tuple[str, Records]] = {}
    for given in dict.fromkeys(annotated.text_of_brat(Path(x)) for x in inputs):
        if file := verdicts_at(given):
            if not (pairs := judged_pairs(file)):
                raise PpimineError(
                    f"{given}: no verdicts to learn from; give some in ppimine serve"
                )
            joined[str(given)] = tuple(pairs)
            continue
        for path in _corpus_files(given):
            with naming(path), opened(path, _ANNOTATED) as source:
                if (module := _module(source)) in (_CORPUS_XML, None):
                    part = _corpus_xml(source, _name(path))
                    joined[part.name] = _joined(joined.get(part.name, ()), part)
                    continue
                place = path.parent if path != given or module == annotated.BRAT else path
                if place not in gathered:
                    name = str(place) if _name(place) in joined else _name(place)
                    gathered[place], joined[name] = (name, {}), ()
                _gather(source, module, *gathered[place])
    for place, (name, records) in gathered.items():
        with naming(place):
            pairs = labelled_pairs(list(records.values()), name)
            joined[name] = _joined(joined[name], Corpus(name, tuple(pairs)))
    return [Corpus(name, pairs) for name, pairs in joined.items()]


def _name(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.name.partition(".")[0]


def _corpus_files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    if files := list(filter(_is_corpus, sorted(path.glob("[!.]*")))):
        return files
    raise PpimineError(f"{path}: no corpus XML, BioC, PubTator or brat is directly in the folder")


def _is_corpus(path: Path) -> bool:
    """A folder may also hold notes, lists of folds and the like."""
    if (ending := extension(path.name)) not in _BY_CONTENT or path.is_dir():
        return ending in _ALWAYS
    with naming(path), opened(path) as source:
        return _module(source) is not None


def _module(source: Source) -> str | None:
    if annotated.is_brat(source):
        return annotated.BRAT
    return next((form.module for form in annotated.FORMATS if form.signature(source)), None)


def _corpus_xml(source: Source, name: str) -> Corpus:
    if source.head.strip() and not xml_root(source):
        raise PpimineError("not corpus XML, BioC, PubTator, or a text with brat files beside it")
    return corpus.read_labels(source.file, name)


def _gather(source: Source, module: str, name: str, records: Records) -> None:
    """A brat document is named by its file alone, so that folds can list it."""
    for record in import_module(f"ppimine.readers.{module}").records(source):
        document = record.document
        if module == annotated.BRAT:
            document = replace(document, id=document.paper.pmid or Path(document.id).stem)
        if (key := (document.id, "" if document.paper.pmid else document.text)) in records:
            raise PpimineError(f"document {document.id} of {name} was given before")
        records[key] = record._replace(document=document)


def _joined(earlier: Sequence[LabelledPair], part: Corpus) -> tuple[LabelledPair, ...]:
    if not part.pairs:
        raise PpimineError("no sentence has a labelled pair of entities")
    if twice := {pair.document for pair in earlier} & {pair.document for pair in part.pairs}:
        raise PpimineError(f"document {min(twice)} of {part.name} was given before")
    return (*earlier, *part.pairs)

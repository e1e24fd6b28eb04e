"""Downloads: the benchmark corpora, each pinned to a commit and a checksum, and gene tables."""

import gzip
import hashlib
import io
import zlib
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ppimine.errors import PpimineError
from ppimine.linking.species import SPECIES, Species
from ppimine.linking.tables import rows_of
from ppimine.writers.replacing import replacing

MAX_BYTES = 100_000_000  # of one file
TIMEOUT_SECONDS = 30

_UNIFIED = "arne-cl/ppi_graphkernel/2e4d867ef5e2866418ed25162cb149bd6bd3550f/data/derived"
_FOLDS = "bengisucam/bc_bioredProject/7342ba8e8262b32a90a40fbc4d32c1a1b142feda/ppi_datasets"
_TEES = "metalrt/ppi-dataset/dd49ea3217dd54043940a26f326108d1915f46df/csv_output"


@dataclass(frozen=True)
class Source:
    """`files` has each file's place in the user's folder, and its path on the server."""

    name: str
    files: dict[str, str]
    sha256: str  # of the files one after another


def _unified(path: str, sha256: str) -> Source:
    name = path.partition("/")[2]
    return Source(name, {name: f"{_UNIFIED}/{path}"}, sha256)


def _folds(corpus: str, sha256: str) -> Source:
    names = (f"fold{number}-test.txt" for number in range(1, 11))
    files = {f"folds/{corpus}/{name}": f"{_FOLDS}/{corpus.upper()}/folds/{name}" for name in names}
    return Source(f"folds/{corpus}", files, sha256)


def _tees(corpus: str, sha256: str) -> Source:
    names = (f"{corpus}-{part}.xml" for part in ("train", "test"))
    return Source("tees", {f"tees/{name}": f"{_TEES}/{name}" for name in names}, sha256)


CORPORA = (
    _unified(
        "AIMed/AImed-learning-format.xml.gz",
        "0827ec138e9f5e9fdc938818bbc65c62cd4ffb3572431794aaf4e63c465513c0",
    ),
    _unified(
        "BioInfer/BioInfer-learning-format.xml.gz",
        "d6ac900f3d1cad292c51e1301ccedc4d75f0832b494692ff2d22e96a5ab0e595",
    ),
    _unified(
        "HPRD50/HPRD50-learning-format.xml",
        "9bb7352000a0444b9d797e9e431792263da58a78e0c9d0c2719b955df01a5885",
    ),
    _unified(
        "IEPA/IEPA-learning-format.xml.gz",
        "ac840803c813ee57a4684bea186e4293728c8fd5d06d83445cfab9cc5e741161",
    ),
    _unified(
        "LLL/LLL-learning-format.xml",
        "22637f66462ea0a332300852ff7573221b79a499824a1187dbc938bcc077f20f",
    ),
    _folds("AIMed", "69d35f84e111c963d192bde7e4cdf4aae6b76b3b9b7b3fb228ace286100546bb"),
    _folds("BioInfer", "98c6d2ab24576994fca6594214ba8fc0081186204d682466983382f05dae599e"),
    _folds("HPRD50", "e298844f0292aaddb12fc05e78c4c1d1238568c500d89672f8a7d1aaeec57fed"),
    _folds("IEPA", "30434b65d612a6b9c12e5bdb3a11b60261de6a8a321b2d062aaf8a41afbd539c"),
    _folds("LLL", "592eeefef23ed7796ce418053d78cd2372d5033af9cd61146c3896763730807f"),
    _tees("AIMed", "faf53711e529c568c207d6b2ba8df8f2c74e5fe1daea8dae78a0501cf68daede"),
)


def download(source: Source, folder: Path, mirror: str) -> None:
    """Nothing is written unless the checksum holds, and no other file is ever replaced."""
    paths = [folder / name for name in source.files]
    with suppress(OSError):
        if _sha256([path.read_bytes() for path in paths]) == source.sha256:
            return
    contents = [_get(f"{mirror.rstrip('/')}/{path}") for path in source.files.values()]
    if _sha256(contents) != source.sha256:
        raise PpimineError(f"{source.name}: the download has the wrong checksum; nothing was kept")
    for path, content in zip(paths, contents, strict=True):
        try:
            if path.exists() and path.read_bytes() != content:
                raise PpimineError(f"{path}: differs from the published file; move it away first")
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise PpimineError(f"{path}: cannot write: {error.strerror}") from error
        with replacing(path) as file:
            file.buffer.write(content)


def download_genes(species: Species, path: Path | None, mirror: str) -> Path:
    """NCBI renews its tables daily, so in place of a checksum the download must read as one."""
    if not species.table:
        choices = ", ".join(known.name for known in SPECIES if known.table)
        raise PpimineError(
            f"NCBI has no file of {species.name} alone; give one of {choices}, "
            "or take its rows from NCBI's gene_info for --genes"
        )
    name = f"{species.table}.gene_info.gz"
    path = path or Path(Path(name).name)
    if path.suffix != ".gz":
        raise PpimineError(f"{path}: the table is compressed, so end the name in .gz")
    with replacing(path) as file:
        content = _get(f"{mirror.rstrip('/')}/{name}")
        try:
            with gzip.open(io.BytesIO(content), "rt", encoding="utf-8") as table:
                taxa = {int(row.get("tax_id", 0)) for row in rows_of(table)}
        except (OSError, EOFError, UnicodeError, zlib.error, PpimineError):
            taxa = set()
        if taxa.isdisjoint(species.taxa):
            raise PpimineError(f"{name}: the download is damaged, or no table of {species.name}")
        file.buffer.write(content)
    return path


def _get(url: str) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read(MAX_BYTES))
    except (OSError, ValueError, HTTPException) as error:
        raise PpimineError(f"{url}: cannot download: {getattr(error, 'reason', error)}") from error


def _sha256(contents: list[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()

"""Time every reader and writer beside extraction: `python benchmarks/formats.py DATA`.

The last table needs `pip install pubmed_parser`. Run it on an idle Linux machine.
"""

import gzip
import re
import sys
import tempfile
import time
from functools import partial
from itertools import cycle
from pathlib import Path

from speed import measure

from ppimine import Extractor, read, write
from ppimine.writers.formats import FORMATS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from saving import Record, annotated, fulltext, pubmed, references

BASELINE_RECORDS = 30_000


def timed(job):
    started = time.perf_counter()
    result = job()
    return time.perf_counter() - started, result


def reading(path):
    """The best time of three, and the documents."""
    return min((timed(lambda: list(read(path))) for _ in range(3)), key=lambda run: run[0])


def readers(records, folder, rate):
    print("| made-up file | one record, ms | all, share of extraction |\n|---|---|---|")
    for saver in (*pubmed.SAVERS, *references.SAVERS, *annotated.SAVERS, *fulltext.SAVERS):
        (small := folder / saver.name).write_bytes(saver.save(records[:1]))
        (large := folder / f"all-{saver.name}").mkdir()
        for number, some in enumerate([records] if saver.many else zip(records[:200])):
            (large / f"{number}-{saver.name}").write_bytes(saver.save(list(some)))
        first, (seconds, documents) = timed(partial(list, read(small)))[0], reading(large)
        share = seconds * rate / sum(len(document.text) for document in documents)
        print(f"| {saver.name} | {1000 * first:.0f} | {share:.1%} |")


def real_files(data, extractor):
    """Against the extraction of those same documents."""
    print("\n| real files | documents | ms | share of extraction |\n|---|---|---|---|")
    for kind in sorted(data.glob("formats/*/")):
        seconds, documents = reading(kind)
        share = seconds / timed(partial(list, extractor.extract(documents)))[0]
        print(f"| {kind.name} | {len(documents)} | {1000 * seconds:.0f} | {share:.1%} |")


def writers(documents, folder, extraction):
    print("\n| output | one document, ms | all, share of extraction |\n|---|---|---|")
    for name in FORMATS:
        small, large = (
            timed(lambda: write(some, folder / f"{len(some)}.{name}", name))[0]  # noqa: B023
            for some in (documents[:1], documents)
        )
        print(f"| {name} | {1000 * small:.0f} | {large / extraction:.1%} |")


def baseline(data, path):
    """Real records, with their authors, headings and references, under new PMIDs."""
    files = sorted(data.glob("formats/pubmed_xml_gz/*.gz"))
    whole = b"".join(gzip.decompress(file.read_bytes()) for file in files)
    records = cycle(re.findall(rb"<PubmedArticle>.*?</PubmedArticle>", whole, re.DOTALL))
    with gzip.open(path, "wb", compresslevel=3) as file:
        file.write(b"<PubmedArticleSet>\n")
        for pmid in range(1, BASELINE_RECORDS + 1):
            file.write(re.sub(rb"(<PMID[^>]*>)\d+", rb"\g<1>%d" % pmid, next(records), count=1))
        file.write(b"</PubmedArticleSet>\n")
    print(f"\n| {BASELINE_RECORDS:,} PubMed records | seconds | peak MB |\n|---|---|---|")
    for module, call in (("ppimine", "read"), ("pubmed_parser", "parse_medline_xml")):
        count = f"sum(1 for _ in {module}.{call}({str(path)!r}))"
        # A child inherits its parent's peak in the figure that `measure` reports.
        peak = "re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1]"
        code = f"import re, {module}; assert {count} == {BASELINE_RECORDS}; print({peak})"
        seconds, _, output = measure("-c", code)
        print(f"| {module} | {seconds:.1f} | {int(output) * 1024 / 1e6:.0f} |")


def main(data, folder):
    documents, extractor = list(read(data / "dev/speed.jsonl.gz")), Extractor()
    seconds, found = timed(lambda: list(extractor.extract(documents)))
    rate = sum(len(document.text) for document in documents) / seconds
    print(f"extraction: {seconds:.1f} s, {rate:,.0f} characters a second\n")
    parts = (" ".join(document.text.split()).partition(". ") for document in documents)
    records = [
        Record(str(10_000_000 + number), f"10.1000/{number}", f"{title}.", abstract, 2020)
        for number, (title, _, abstract) in enumerate(parts)
    ]
    readers(records, folder, rate)
    real_files(data, extractor)
    writers(found, folder, seconds)
    baseline(data, folder / "baseline.xml.gz")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))

"""What a store costs, how it scales, and whether it survives being killed.

    python benchmarks/store.py cost|workers|memory|disk|kills DATA/dev/speed.jsonl.gz [ABSTRACTS]

Run it on an idle Linux machine with the test and cluster extras. The input is repeated, with fresh
IDs, until it has that many abstracts.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from ppimine import read
from ppimine.store import MANIFEST, folder
from ppimine.store.schema import TABLES

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from loopback import Loopback
from storing import contents, is_gone, wait_until

KILLS = 20


class Run(NamedTuple):
    seconds: float
    megabytes: float  # the resident memory of all its processes together, at its peak
    own_seconds: float  # of CPU in the calling process


class Bench:
    def __init__(self, source: Path, place: Path) -> None:
        self.texts = [document.text for document in read(source)]
        self.place, self.input, self.store = place, place / "in.jsonl", place / "store"

    def fill(self, abstracts: int) -> None:
        with self.input.open("w") as file:
            for number, text in enumerate(islice(cycle(self.texts), abstracts), start=1):
                print(json.dumps({"id": str(number), "text": text}), file=file)

    def start(self, *options: str | Path) -> psutil.Popen:
        command = [sys.executable, "-m", "ppimine", "extract", self.input, *options]
        return psutil.Popen(command, stderr=subprocess.DEVNULL)

    def run(self, *options: str | Path) -> Run:
        started, peak, own = time.perf_counter(), 0, 0.0
        process = self.start(*options)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(x.memory_info().rss for x in (process, *process.children())))
                own = sum(process.cpu_times()[:2])
            time.sleep(0.1)
        if process.returncode:
            sys.exit(f"failed: {options}")
        return Run(time.perf_counter() - started, peak / 1e6, own)

    def stored(self, *options: str) -> Run:
        shutil.rmtree(self.store, ignore_errors=True)
        return self.run("--store", self.store, *options)


def cost(bench: Bench, abstracts: int = 10_000) -> None:
    bench.fill(abstracts)
    turns = [(bench.run("-o", bench.place / "out.jsonl"), bench.stored()) for _ in range(3)]
    plain, stored = (median(run.seconds for run in runs) for runs in zip(*turns, strict=True))
    print(f"{abstracts:,} abstracts, medians of three: {plain:.1f} s to JSON Lines, ", end="")
    print(f"{stored:.1f} s to a store ({stored / plain - 1:+.1%})")
    print(f"the calling process: {median(run.own_seconds for _, run in turns):.1f} s of CPU")


def workers(bench: Bench, abstracts: int = 10_000) -> None:
    bench.fill(abstracts)
    runs = {"local": [bench.stored("--jobs", jobs) for jobs in "12"], "Dask": []}
    for number in (1, 2):
        with tempfile.TemporaryDirectory() as scratch, Loopback(Path(scratch)) as cluster:
            cluster.start_scheduler()
            cluster.start_workers(number)
            runs["Dask"].append(bench.stored("--scheduler", cluster.address))
    print(f"| {abstracts:,} abstracts | one worker, s | two, s | gain |\n|---|---|---|---|")
    for name, (one, two) in runs.items():
        gain = one.seconds / two.seconds
        print(f"| {name} | {one.seconds:.1f} | {two.seconds:.1f} | {gain:.2f}x |")


def memory(bench: Bench, abstracts: int = 100_000) -> None:
    print("| abstracts | seconds | peak MB of all processes | bytes an abstract on disk |")
    print("|---|---|---|---|")
    for count in (abstracts // 10, abstracts):
        bench.fill(count)
        run = bench.stored()
        each = _bytes(bench.store) / count
        print(f"| {count:,} | {run.seconds:.1f} | {run.megabytes:.0f} | {each:,.0f} |")


def disk(bench: Bench, abstracts: int = 10_000) -> None:
    bench.fill(abstracts)
    bench.stored()
    print(f"| {abstracts:,} abstracts | bytes an abstract |\n|---|---|")
    for name in (*TABLES, ""):
        print(f"| {name or 'all'} | {_bytes(bench.store / name) / abstracts:,.0f} |")


def kills(bench: Bench, abstracts: int = 1_000) -> None:
    """A job is killed and resumed until it ends, and then a new one begins."""
    bench.fill(abstracts)
    seconds, chance = bench.stored().seconds, random.Random(0)
    clean, killed, jobs, held = contents(bench.store), 0, 0, []
    while killed < KILLS:
        shutil.rmtree(bench.store)
        while _was_killed(bench, chance.uniform(0, seconds) if killed < KILLS else None):
            killed += 1
            so_far = _documents(bench.store)
            held.append(len(so_far))
            if so_far != clean["documents"][: len(so_far)]:
                sys.exit(f"after kill {killed}, the store is no beginning of the clean one")
        jobs += 1
        if contents(bench.store) != clean:
            sys.exit(f"job {jobs} differs from the clean run")
    print(f"{killed} kills in {jobs} jobs of {abstracts:,} abstracts; each job equals a clean run")
    print(f"documents stored at the kills: {held}")


def _was_killed(bench: Bench, after: float | None) -> bool:
    process = bench.start("--store", bench.store)
    with suppress(psutil.TimeoutExpired):
        if process.wait(after):
            sys.exit("a resumed run failed")
        return False
    children = process.children()
    process.kill()
    process.wait()
    wait_until(lambda: all(map(is_gone, children)), seconds=10)
    return True


def _documents(store: Path) -> list[dict[str, object]]:
    if (store / MANIFEST).exists():
        folder.read_manifest(store)
    parts = (folder.read_part(store, "documents", unit) for unit in folder.committed(store))
    return [row for part in parts for row in part.to_pylist()]


def _bytes(path: Path) -> int:
    return sum(file.stat().st_size for file in path.rglob("*.parquet"))


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (cost, workers, memory, disk, kills)}
    if len(sys.argv) < 3 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as place:
        measures[sys.argv[1]](Bench(Path(sys.argv[2]), Path(place)), *map(int, sys.argv[3:]))

"""Adding inputs to a store."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.extractor import File, cores
from ppimine.extras import require
from ppimine.readers import find_files
from ppimine.readers.source import Reading
from ppimine.store import folder
from ppimine.store.intake import Input, Intake
from ppimine.store.inventory import Inventory
from ppimine.store.listening import Listener
from ppimine.store.options import Options
from ppimine.store.processes import Processes
from ppimine.store.running import NoWorkers, Workers, results
from ppimine.store.tally import Tally
from ppimine.store.units import FIRST_CHARACTERS, Done, Failed, Unit, Work, pack, size
from ppimine.store.writer import log, sole_writer


def add(
    store: File,
    *inputs: File | Document | Iterable[Document],
    model: File | None = None,
    min_score: float = 0.5,
    physical: bool = False,
    species: str | int | None = None,
    genes: File | Iterable[File] = (),
    dictionary: File | None = None,
    block: File | None = None,
    text_column: str | None = None,
    given_mentions: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    listener: Listener | None = None,
) -> Tally:
    """Extract from what the store lacks of files, folders, "-" and iterables of documents.

    The options are those of `Extractor` and `read`. `jobs` is the number of worker processes, and
    `scheduler` the address of a Dask cluster to use instead. Whatever can be read is stored. After
    that, one PpimineError has a line for each bad file or document, unless a `listener` took them.
    """
    path, told = Path(store), listener or Listener()
    options = Options(
        model=None if model is None else Path(model),
        min_score=min_score,
        physical=physical,
        species=species,
        genes=tuple(map(Path, [genes] if isinstance(genes, str | os.PathLike) else genes)),
        dictionary=None if dictionary is None else Path(dictionary),
        block=None if block is None else Path(block),
        given_mentions=given_mentions,
    )
    extractor, settings = options.extractor(jobs), options.settings()
    work = Work(options.absolute(), tuple(settings.items()))
    with ExitStack() as stack:
        workers: Workers | None = None
        if scheduler is not None:
            require("cluster", "--scheduler")
            from ppimine.store.cluster import Cluster

            workers = stack.enter_context(closing(Cluster(scheduler, told.say)))
        stack.enter_context(sole_writer(path, settings))
        stack.enter_context(told.logging(partial(log, path)))
        inventory = Inventory(path)
        intake = Intake(inventory, Reading(text_column, given_mentions, deletions=True), told)
        units = pack(intake.entries(_found(inputs, told)))
        first = list(islice(units, 2))
        if not workers and sum(map(size, chain(*first))) <= FIRST_CHARACTERS:
            workers = NoWorkers(lambda unit: work.run(unit, extractor))
        workers = workers or stack.enter_context(closing(Processes(jobs or cores())))
        _commit(results(chain(first, units), work, workers), path, intake, told)
        _drop_old_content(inventory, intake, told)
    if told.faults and not listener:
        raise PpimineError("\n".join(told.faults))
    return told.tally


def _found(
    inputs: Iterable[File | Document | Iterable[Document]], listener: Listener
) -> list[Input]:
    """Folders give way to their files."""
    found: list[Input] = []
    for item in inputs:
        if isinstance(item, str | os.PathLike):
            found += find_files([Path(item)], listener.fault)[0]
        else:
            found.append([item] if isinstance(item, Document) else item)
    listener.expect([item for item in found if isinstance(item, Path)])
    return found


def _commit(
    outcomes: Iterator[tuple[Unit, Done | Failed]], store: Path, intake: Intake, listener: Listener
) -> None:
    """In order, so that a job that is cut short and resumed equals one that was not."""
    for unit, outcome in outcomes:
        intake.settle(unit[-1].added)
        if isinstance(outcome, Failed):
            (entry,) = unit
            intake.flawed.add(entry.source)
            listener.fault(f"{entry.source}: document {entry.document.id}: {outcome.cause}")
            continue
        for warning in outcome.warnings:
            listener.warn(warning)
        folder.commit(store, outcome.name, outcome.tables)
        listener.include(outcome.tally)


def _drop_old_content(inventory: Inventory, intake: Intake, listener: Listener) -> None:
    whole = {}
    for source, stamp in intake.stamps.items():
        if source not in intake.flawed:
            whole[source] = stamp
        elif inventory.other_stamps(source, stamp):
            listener.warn(f"{source}: its earlier content stays until it is read without an error")
    listener.include(Tally(replaced_files=inventory.drop_others(whole)))

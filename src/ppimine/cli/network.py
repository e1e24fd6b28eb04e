"""`ppimine network`."""

import atexit
import gc
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ppimine.cli.output import TABLE, Output
from ppimine.cli.report import INPUT_FAILED, Report, reporting
from ppimine.errors import PpimineError
from ppimine.phrases import counted
from ppimine.writers.networks import ONLY_NETWORKS, REPORT, WITH_REPORT

if TYPE_CHECKING:
    from ppimine.network.lookup import Match

ON_SCREEN = 50  # rows, unless --limit is given
EXPLAINED = 10  # of a longer list, only the names that are unknown or ambiguous are told

_WHICH, _FILTER, _OUT = "Which proteins", "Filters", "Output"


def _option(panel: str, help: str, *names: str, **details: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **details)


def network(
    store: Annotated[
        Path, typer.Argument(metavar="STORE", readable=False, help="From extract --store.")
    ],
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="PROTEIN", help="Any synonym or ID. Without one, all edges."),
    ] = None,
    proteins: Annotated[
        Path | None, _option(_WHICH, "A list of proteins.", metavar="FILE", readable=False)
    ] = None,
    among: Annotated[bool, _option(_WHICH, "Only the edges between them.", "--among")] = False,
    depth: Annotated[int, _option(_WHICH, "Neighbours up to N steps away.", metavar="N")] = 1,
    pair: Annotated[
        tuple[str, str] | None, _option(_WHICH, "All the evidence for one pair.", metavar="A B")
    ] = None,
    no_families: Annotated[
        bool, _option(_WHICH, "Leave out the edges of a gene's families.", "--no-families")
    ] = False,
    no_orthologs: Annotated[
        bool, _option(_WHICH, "Keep mouse and rat genes apart from human ones.", "--no-orthologs")
    ] = False,
    physical: Annotated[
        bool, _option(_FILTER, "Only binding and modifications.", "--physical")
    ] = False,
    types: Annotated[
        list[str] | None, _option(_FILTER, "Only this type; repeatable.", "--type", metavar="T")
    ] = None,
    min_confidence: Annotated[
        float, _option(_FILTER, "Only edges with this confidence (0 to 1).", metavar="P")
    ] = 0,
    min_papers: Annotated[int, _option(_FILTER, "Only edges with N papers.", metavar="N")] = 1,
    species: Annotated[
        str | None, _option(_FILTER, "Only evidence with a partner of this species.", metavar="S")
    ] = None,
    since: Annotated[int | None, _option(_FILTER, "The first year.", metavar="YEAR")] = None,
    until: Annotated[int | None, _option(_FILTER, "The last year.", metavar="YEAR")] = None,
    sections: Annotated[
        list[str] | None,
        _option(_FILTER, "Only this section, such as results.", "--section", metavar="S"),
    ] = None,
    no_reviews: Annotated[
        bool, _option(_FILTER, "Leave out review articles.", "--no-reviews")
    ] = False,
    accepted: Annotated[
        bool, _option(_FILTER, "Only what a curator has accepted.", "--accepted")
    ] = False,
    output: Annotated[
        Path | None,
        _option(_OUT, " ".join(WITH_REPORT.values()), "--output", "-o", metavar="FILE"),
    ] = None,
    form: Annotated[
        str | None,
        _option(_OUT, "One of those, or table; for standard output too.", "--format", metavar="F"),
    ] = None,
    evidence: Annotated[
        bool, _option(_OUT, "A row for each statement, not for each edge.", "--evidence")
    ] = False,
    known: Annotated[
        Path | None,
        _option(_OUT, "Mark what this database file lacks.", metavar="FILE", readable=False),
    ] = None,
    limit: Annotated[int | None, _option(_OUT, "Only the N strongest.", metavar="N")] = None,
) -> None:
    """Show a store's network: one edge for each pair and type, with its evidence."""
    gc.set_threshold(50_000)  # these two save a fifth of a short query's time
    atexit.register(gc.freeze)
    with reporting() as report:
        from ppimine.network.gene_lists import read_gene_list
        from ppimine.store.store import Store

        target = Output.chosen(output, form, WITH_REPORT, report)
        target.check_apart_from([*filter(None, (proteins, known)), *store.glob("*.json*")])
        asked = [*(names or ()), *(read_gene_list(proteins) if proteins else ())]
        if pair and (asked or among or depth != 1 or min_papers != 1 or min_confidence):
            raise PpimineError(
                "--pair gives all of one pair's statements, and takes no other proteins, --among, "
                "--depth, --min-papers or --min-confidence"
            )
        rows_wanted = pair or (evidence and target.format != REPORT)  # which has both
        if rows_wanted and target.format in ONLY_NETWORKS:
            raise PpimineError(f"{target.format} holds edges; write statements as a table or MITAB")
        if rows_wanted and known:
            raise PpimineError("--known marks edges, so it cannot go with --pair or --evidence")
        if not asked and (among or depth > 1):
            raise PpimineError("--among and --depth need proteins, or --proteins FILE")
        options: dict[str, Any] = {
            **{"types": types or (), "physical": physical, "species": species},
            **{"since": since, "until": until, "sections": sections or ()},
            **{"reviews": not no_reviews, "accepted": accepted},
            **{"families": not no_families, "orthologs": not no_orthologs},
            "limit": ON_SCREEN if limit is None and target.format == TABLE and not pair else limit,
        }
        opened = Store(store)
        with report.console.status("opening the store"):
            opened.view()
        if pair:
            _explain(opened.find(*pair), report, all)
            target.put_rows(rows := opened.evidence(*pair, **options))
            summary = counted(len(rows), "statement")
        else:
            options |= {"min_confidence": min_confidence, "min_papers": min_papers}
            found = opened.network(*asked, among=among, depth=depth, known=known, **options)
            _explain(found.matches, report, any)
            if rows_wanted:
                target.put_rows(found.evidence())
            else:
                target.put_network(found)
            summary = str(found)
        report.say(f"{summary} ({report.seconds:.1f} s)")


def _explain(matches: list["Match"], report: Report, enough: Callable[..., bool]) -> None:
    """Unless `enough` of the names are proteins', there is nothing to write."""
    for match in matches:
        if not match.nodes:
            report.warn(str(match))
        elif len(matches) <= EXPLAINED or match.others:
            report.say(str(match))
    if matches and not enough(match.nodes or match.known for match in matches):
        raise typer.Exit(INPUT_FAILED)

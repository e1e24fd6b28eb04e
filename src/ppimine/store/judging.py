"""Making the verdict on a stored statement."""

import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ppimine.document import TYPES, Mention
from ppimine.errors import PpimineError
from ppimine.linking.index import FAMPLEX, NCBI
from ppimine.linking.species import BUNDLED_SPECIES, species_called
from ppimine.network.lookup import explicit_id, gene_called
from ppimine.network.nodes import UNLINKED, genes, merged_id
from ppimine.store.folder import read_part
from ppimine.store.verdicts import Claim, Verdict
from ppimine.store.view import PAPER, View, statements_at


def verdict_on(store: Path, view: View, statement: str) -> Verdict:
    """A new one that accepts the statement as it stands, with any earlier corrections."""
    number = int(statement, 16) if re.fullmatch("[0-9a-f]{16}", statement) else 0
    found = view.table(f"SELECT row, serial FROM statements WHERE id = {number}::UBIGINT LIMIT 1")
    if not len(found):
        raise PpimineError(f"{store}: no statement {statement!r}")
    serial, time = secrets.token_hex(8), datetime.now(UTC).isoformat(timespec="seconds")
    for verdict in view.verdicts:
        if verdict.serial == found["serial"][0].as_py():
            return replace(verdict, serial=serial, time=time, accepted=True)

    (row,) = view.table(
        f"""
        SELECT statement.* EXCLUDE (a, b, pmid), {", ".join(f"papers.{x}" for x in PAPER)},
            unit, number, one AS a, other AS b
        FROM {statements_at(found["row"])} AS statement JOIN papers USING (paper)
            JOIN nodes AS one ON a_own = one.node JOIN nodes AS other ON b_own = other.node
        """
    ).to_pylist()
    start, sentence = row["sentence_start"], row["sentence"]
    mentions = read_part(store, "mentions", row["unit"], ["number", "start", "end"]).to_pylist()
    spans = {
        (x["start"] - start, x["end"] - start) for x in mentions if x["number"] == row["number"]
    }

    def mention(side: str) -> Mention:
        node = row[side]
        plain = Mention(
            row[f"{side}_start"] - start, row[f"{side}_end"] - start, row[f"{side}_text"]
        )
        if node["id"].startswith(UNLINKED):
            return plain
        return replace(plain, **{key: node[key] for key in ("id", "symbol", "uniprot", "taxon")})

    claim = Claim(row["type"], mention("a"), mention("b"))
    return Verdict(
        serial,
        time,
        accepted=True,
        paper={key: row[key] for key in PAPER},
        names=tuple(sorted(x for x in spans if x[0] >= 0 and x[1] <= len(sentence))),
        found=claim,
        claim=claim,
        **{key: row[key] for key in ("sentence", "sentence_start", "section", "score")},
        **{key: row[key] for key in ("negated", "speculative")},
    )


def corrected(claim: Claim, type: str | None, a: str | None, b: str | None, reverse: bool) -> Claim:
    if type is not None and type not in TYPES:
        raise PpimineError(f"{type!r} is none of the types: {', '.join(TYPES)}")
    partners = _relinked(claim.a, a), _relinked(claim.b, b)
    return Claim(type or claim.type, *(partners[::-1] if reverse else partners))


def _relinked(mention: Mention, correction: str | None) -> Mention:
    """`correction` is an ID, a name, a bundled species, or that and a name; empty for no ID."""
    if correction is None:
        return mention
    plain = Mention(mention.start, mention.end, mention.text)
    if not (words := correction.split()):
        return plain
    if (identifier := explicit_id(correction.strip())) and not genes().gene(identifier):
        if identifier.startswith(NCBI):  # a gene of any other organism
            return replace(plain, id=identifier, symbol=mention.text)
    elif words[0].lower() in {species.name for species in BUNDLED_SPECIES}:
        species, name = species_called(words[0]), " ".join(words[1:])
        gene = (
            None if name or not mention.id else genes().gene(merged_id(mention.id), species.taxa[0])
        )
        if gene := gene or gene_called(name or mention.symbol or mention.text, [species]):
            return gene.mention(mention.start, mention.end, mention.text, "corrected")
    elif gene := gene_called(correction.strip()):
        return gene.mention(mention.start, mention.end, mention.text, "corrected")
    raise PpimineError(
        f"no gene for {correction!r}; give {NCBI}N, {FAMPLEX}NAME, a symbol, or human, mouse or rat"
    )

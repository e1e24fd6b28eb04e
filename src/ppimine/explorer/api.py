"""The JSON API. FastAPI runs each of these functions in a thread."""

import json
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel, ConfigDict, Field

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.explorer.limits import API_ROWS, REQUEST_BYTES, megabytes
from ppimine.explorer.parameters import EdgeSearch, Filters, Name, complaint
from ppimine.explorer.services import NoStore, Services, stated
from ppimine.network.lookup import Match
from ppimine.writers.jsonl import record

Limit = Annotated[int, Field(ge=1, le=API_ROWS, description="The strongest come first.")]


class Text(BaseModel):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": "JAK2 phosphorylates STAT5A."}]}
    )

    text: str
    id: str = "1"
    negated: bool = Field(default=False, description='Also negated statements ("did not bind").')
    speculative: bool = Field(
        default=False, description='Also open questions ("we asked whether").'
    )


class NetworkQuery(EdgeSearch):
    depth: int = 1
    limit: Limit = 1000


class EvidenceQuery(Filters):
    a: Name
    b: Name
    limit: Limit = 1000


class Fault(BaseModel):
    detail: str


def json_api(services: Services) -> FastAPI:
    api = FastAPIOffline(
        title="ppimine",
        version="1",  # of the API
        description=f"A request may have {megabytes(REQUEST_BYTES)}. Offsets count code points.",
        redoc_url=None,
        static_url="/api/static",
        responses={422: {"model": Fault, "description": "A wrong call"}},
        exception_handlers={PpimineError: _fault, RequestValidationError: _invalid},
    )

    @api.post("/api/extract")
    def extract(given: Text) -> Response:
        """The output record: the text with its mentions and interactions."""
        found = services.extractor.extract(Document(given.id, given.text))
        (document,) = stated(found, given.negated, given.speculative)
        return _json(record(document))

    @api.get("/api/network")
    def network(query: Annotated[NetworkQuery, Query()]) -> Response:
        """`edges` up to the limit, their `total`, and `matches`: what each name was taken for."""
        found = services.store.network(*query.protein, **query.options())
        matches = list(map(_match, found.matches))
        return _json({"matches": matches, "total": found.total, "edges": found.edges.to_pylist()})

    @api.get("/api/evidence")
    def evidence(query: Annotated[EvidenceQuery, Query()]) -> Response:
        """The `statements` about a pair, for and against; all of them if `complete` is true."""
        store, limit = services.store, query.limit
        rows = store.evidence(query.a, query.b, **query.options(limit=limit + 1)).to_pylist()
        matches = list(map(_match, store.find(query.a, query.b)))
        return _json({"matches": matches, "complete": not rows[limit:], "statements": rows[:limit]})

    @api.get("/api/counts")
    def counts() -> Response:
        """The numbers of papers, statements and verdicts in the store."""
        return _json(services.store.counts())

    return api


def _match(match: Match) -> dict[str, Any]:
    found = {"name": match.name, "matched": bool(match.nodes), "message": str(match)}
    return found | {"nodes": match.labels, "suggestions": match.suggestions}


def _json(content: object, status: int = 200) -> Response:
    """In ASCII, which can hold the lone surrogates that a JSON text may bring."""
    return Response(json.dumps(content), status, media_type="application/json")


def _fault(_: Request, error: PpimineError) -> Response:
    return _json({"detail": str(error)}, 404 if isinstance(error, NoStore) else 422)


def _invalid(request: Request, error: RequestValidationError) -> Response:
    if request.method == "POST" and "json" not in request.headers.get("content-type", ""):
        hint = 'send {"text": "..."} with the header Content-Type: application/json'
        return _json({"detail": hint}, 415)
    return _json({"detail": complaint(error.errors())}, 422)

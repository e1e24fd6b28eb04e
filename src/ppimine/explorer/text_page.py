"""The page for pasted text and dropped files. It needs no store, and adds nothing to one."""

import asyncio
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from nicegui import ui
from nicegui.events import GenericEventArguments, MultiUploadEventArguments

from ppimine.document import Document
from ppimine.explorer import limits
from ppimine.explorer.findings import Findings
from ppimine.explorer.frame import QUIET, box, line, notice, rich
from ppimine.explorer.gathering import stated_edges
from ppimine.explorer.uploads import Uploads
from ppimine.extractor import Extractor
from ppimine.phrases import counted

EXAMPLE = (
    "Erythropoietin binds its receptor EPOR on red cell progenitors. JAK2 associates with the "
    "cytoplasmic tail of EPOR. Activated JAK2 phosphorylates EPOR and STAT5A, and STAT5A then "
    "enters the nucleus and induces Bcl-xL. Signalling ends when SOCS3 inhibits JAK2 and the "
    "phosphatase SHP-1 dephosphorylates JAK2. SOCS3 did not bind STAT5A. Whether CBL "
    "ubiquitinates JAK2 in these cells remains unknown."
)
STEP = 10  # documents between two reports of progress
_FILE_LIMITS = f"{limits.megabytes(limits.UPLOAD_BYTES)} and {limits.UPLOAD_FILES} files at a time"
_WELCOME = (
    '<p><mark class="name">Protein names</mark> will be underlined, and '
    '<mark class="states">sentences that state an <mark class="partner">interaction</mark></mark> '
    "shaded. The text goes to no other server, and into no store.</p>"
)
_IF_OVER = "files => files.some(x => x.failedPropValidation == 'filter') && emit()"
_SEND = f"() => ppimine.sendText({limits.PASTED_CHARACTERS})"


class TextPage:
    def __init__(self, extractor: Extractor) -> None:
        self._extractor, self._client = extractor, ui.context.client
        self._turn, self._stopped = asyncio.Lock(), False
        with box("intake"):
            with box("card paste"):
                area = box("", "textarea").props('aria-label=Text placeholder="Paste an abstract"')
                area.on("keydown.ctrl.enter", js_handler=_SEND)
                with box("row-of"):
                    send = ui.button("Find interactions").props("unelevated no-caps")
                    send.on("click", js_handler=_SEND)
                    example = ui.button("Try an example").props("flat no-caps")
                    example.on("click", js_handler=f"() => ppimine.sendExample({EXAMPLE!r})")
            self._drop_zone()
        with box("row-of progress") as self._progress:
            self._bar = ui.linear_progress(show_value=False, size="8px").props("rounded")
            self._count = line("", "faint")
            ui.button("Stop", on_click=self._stop).props(QUIET)
        self._progress.set_visibility(False)
        self._notes = box("notes")
        self._findings = Findings()
        rich(_WELCOME, "empty faint welcome")
        ui.on("pasted", self._pasted)

    def _drop_zone(self) -> None:
        self._upload = ui.upload(multiple=True, auto_upload=True, on_multi_upload=self._dropped)
        self._upload.classes("drop").props("flat")
        allowed = f"{limits.UPLOAD_BYTES}, {limits.UPLOAD_FILES}"
        self._upload.props[":filter"] = f"files => ppimine.allOrNone(files, {allowed})"
        self._upload.add_slot("list", "<span></span>")
        self._upload.add_slot(
            "header",
            f"""<label class="drop-here">
                <q-icon name="upload_file" size="md" />
                <b v-if="props.isUploading">Sending: {{{{ props.uploadProgressLabel }}}}</b>
                <b v-else>Drop files, or click to choose</b>
                <span class="faint">PDF, Word, text, PubMed and reference exports, tables.
                    Up to {_FILE_LIMITS}.</span>
                <q-uploader-add-trigger />
            </label>""",
        )
        over = f"Nothing was read: the limit is {_FILE_LIMITS}. For more, use ppimine extract."
        failed = "The files could not be sent. Is one of them a folder?"
        self._upload.on("rejected", lambda: self._refuse(over), js_handler=_IF_OVER)
        self._upload.on("failed", lambda: self._refuse(failed), args=[])
        self._upload.on("uploaded", js_handler=f"() => runMethod({self._upload.id}, 'reset', [])")

    def _refuse(self, message: str) -> None:
        self._upload.reset()
        self._findings.show([], [])
        with self._notes.clear():
            notice(message)

    def _stop(self) -> None:
        self._stopped = True

    async def _pasted(self, event: GenericEventArguments) -> None:
        if event.args is False:
            limit = f"{limits.PASTED_CHARACTERS:,} characters"
            self._refuse(f"The text is over the limit of {limit}. Drop it as a file instead.")
        elif not event.args.strip():
            self._refuse("There is no text yet. Paste some, or try the example.")
        else:
            await self._read([Document("1", event.args)])

    async def _dropped(self, event: MultiUploadEventArguments) -> None:
        with TemporaryDirectory(prefix="ppimine-", ignore_cleanup_errors=True) as folder:
            uploads = Uploads(Path(folder))
            for file in event.files:
                await asyncio.to_thread(uploads.add, file.name, await file.read())
            await self._read(uploads.documents(), uploads)

    async def _read(self, source: Iterable[Document], uploads: Uploads | None = None) -> None:
        """New input takes over from any that is still being read."""
        self._stop()
        async with self._turn:
            self._stopped, documents = False, list[Document]()
            self._notes.clear()
            self._bar.value, self._count.text = 0, "Reading"
            self._progress.set_visibility(bool(uploads))
            found = self._extractor.extract(source)
            try:
                while more := await asyncio.to_thread(lambda: list(islice(found, STEP))):
                    documents += more
                    if self._client.is_deleted:
                        return
                    if len(more) < STEP or self._stopped:
                        break
                    self._count.text = counted(len(documents), "document")
                    self._bar.value = uploads.read / uploads.size if uploads else 1
            finally:
                self._progress.set_visibility(False)
            with self._notes:
                for fault in uploads.faults if uploads else ():
                    notice(fault)
                if self._stopped and len(more) == STEP:
                    notice(f"Stopped after {counted(len(documents), 'document')}.", "hint")
            self._findings.show(documents, await asyncio.to_thread(stated_edges, documents))

"""What the pages and the API share: the models, and the store if there is one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ppimine.document import Document
from ppimine.errors import PpimineError
from ppimine.extractor import Extractor
from ppimine.store.store import Store


class NoStore(PpimineError):
    pass


@dataclass(frozen=True)
class Services:
    """The extractor keeps negated statements and open questions; see `stated`."""

    extractor: Extractor
    served: Store | None

    @property
    def store(self) -> Store:
        if self.served is None:
            raise NoStore("no store is open; start with ppimine serve STORE")
        return self.served

    def warm_up(self) -> None:
        """Builds the store's index and loads the gene tables, so that no request waits for it."""
        list(self.extractor.extract("MDM2 binds p53."))
        if self.served:
            self.served.find("p53", "P04637")


def stated(
    documents: Iterable[Document], negated: bool = False, speculative: bool = False
) -> Iterator[Document]:
    """The documents as `ppimine extract` writes them with these options."""
    for document in documents:
        kept = (
            found
            for found in document.interactions
            if (negated or not found.negated) and (speculative or not found.speculative)
        )
        yield replace(document, interactions=tuple(kept))

"""Element names, for formats that come in more than one namespace."""

from ppimine.readers.markup import Element


def tag_of(element: Element) -> str:
    """Without its namespace. An entity that was not expanded has none."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""

"""Texts that come with mentions and relations."""

from ppimine.readers.signatures import Format, has_root

FORMATS = (Format("annotated.corpus", (), has_root("corpus")),)

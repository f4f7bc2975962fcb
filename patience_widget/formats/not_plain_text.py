"""Files that look like text in the program that saved them, but are not."""

import re

from ..engine.errors import NotationError

_SAVE_AS_TEXT = "Save it as plain text (.txt)."
# How each begins, what it is, and what to do.
_DOCUMENTS = (
    (r"\{\\rtf", "rich text (RTF)", f"{_SAVE_AS_TEXT} In TextEdit, choose Make Plain Text first."),
    (
        r"PK\x03\x04",
        "a zip file, or a document from Word, Pages or the like",
        "Unpack a zip file, or save a document as plain text (.txt).",
    ),
    (r"\xd0\xcf\x11\xe0", "a Word or Excel document", _SAVE_AS_TEXT),
    (r"%PDF-", "a PDF", "Copy its text into a plain text file."),
    (
        r"(?i:<!doctype html|<html)|bplist00|MIME-Version:.*multipart/related",
        "a web page",
        _SAVE_AS_TEXT,
    ),
    (r"<\?xml", "an XML document", _SAVE_AS_TEXT),
    (r'\{.*"doc_id" ?:', "a link to a Google document", "Download that as plain text (.txt)."),
)
_OPENING = 400


def document_fault(content: str | bytes) -> str | None:
    """What is wrong, if this is the start of such a document."""
    start = content[:_OPENING]
    if isinstance(start, bytes):
        start = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").decode("latin-1")
    for opening, kind, advice in _DOCUMENTS:
        if re.match(opening, start.lstrip(), re.DOTALL):
            return f"This is not plain text, but {kind}. {advice}"
    return None


def check_plain(content: str | bytes) -> None:
    if fault := document_fault(content):
        raise NotationError(fault)

"""What the browser holds of a document, so that it is sent only what has changed."""

from typing import Any

from dualsvm.files import packing
from dualsvm.files.packing import Chunks
from dualsvm.session.document import Document
from dualsvm.session.saving import FORMAT, digest, fingerprint, write_board, write_entries


class Mirror:
    def __init__(self, document: Document | None = None) -> None:
        chunks: Chunks = {}
        self._entries = write_entries(document) if document else {}
        self._board = write_board(document.board, chunks) if document else None
        self._chunks = set(chunks)

    def changes(self, document: Document) -> dict[str, Any]:
        chunks: Chunks = {}
        entries, board = write_entries(document), write_board(document.board, chunks)
        names = (name for name, _ in entries.items() ^ self._entries.items())
        changes: dict[str, Any] = {"format": FORMAT, "entries": {k: entries.get(k) for k in names}}
        if board != self._board:
            new = {name: part for name, part in chunks.items() if name not in self._chunks}
            changes["board"], changes["fingerprint"] = board, fingerprint(document.board)
            changes["digest"], changes["count"] = digest(document.board), len(document.board.points)
            changes["untouched"] = document.board.is_untouched
            changes["chunks"] = dict.fromkeys(chunks) | packing.as_text(new)  # None: as before
        self._entries, self._board, self._chunks = entries, board, set(chunks)
        return changes

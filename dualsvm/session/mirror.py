"""What the browser holds of a document, so that it is sent only what has changed."""

from collections.abc import Mapping
from typing import Any

from dualsvm.files import packing
from dualsvm.files.packing import Chunks
from dualsvm.session.board_state import BoardState
from dualsvm.session.document import Document
from dualsvm.session.saving import FORMAT, write_entries, write_record


class Mirror:
    """No part of it changes in place, so a shallow copy is a checkpoint."""

    def __init__(self, handed: Mapping[str, Any]) -> None:
        """Begin with the saved document that the browser has handed over."""
        self.entries: dict[str, str] = dict(handed.get("entries", {}))
        self._chunks = set(handed.get("chunks") or ())  # of the board that was sent last
        self._last: dict[str, Any] | None = None  # that board
        self._bases: dict[str, str | None] = {}  # by id, the digest that the browser last heard of
        self._adopted = frozenset[str]()
        self._unsent: tuple[dict[str, Any], ...] = ()

    def adopt(self, board: BoardState, digest: str | None = None) -> None:
        """Note a board that has come from the browser's store with this digest, or from a file."""
        self._bases = self._bases | {board.revision.id: digest}
        self._adopted |= {board.revision.id}

    def save(self, board: BoardState) -> None:
        """Send a board as it now stands with the next changes, unless it was the last one sent."""
        chunks: Chunks = {}
        record, key = write_record(board, chunks), board.revision.id
        is_adopted = key in self._adopted
        if record != self._last or is_adopted:
            self._send(record, chunks, base=self._bases.get(key), adopted=is_adopted)
            self._last = record
            self._bases, self._adopted = (
                self._bases | {key: record["digest"]},
                self._adopted - {key},
            )

    def shelve(self, board: BoardState) -> None:
        """Send a board from a file. It takes no part in any board of this tab that has its id."""
        chunks: Chunks = {}
        self._send(write_record(board, chunks), chunks, shelved=True)
        self._last = None  # so that the board on the screen is sent after it

    def _send(self, record: dict[str, Any], chunks: Chunks, **how: object) -> None:
        new = {name: part for name, part in chunks.items() if name not in self._chunks}
        texts = dict.fromkeys(chunks) | packing.as_text(new)  # None: as in the board before
        self._unsent += ({**record, "chunks": texts, **how},)
        self._chunks = set(chunks)

    def changes(self, document: Document) -> dict[str, Any]:
        self.save(document.board)
        boards, self._unsent = self._unsent, ()
        before, self.entries = self.entries, write_entries(document)
        entries = {
            name: self.entries.get(name) for name, _ in self.entries.items() ^ before.items()
        }
        return {"format": FORMAT, "entries": entries, "tab": document.tab, "boards": boards}

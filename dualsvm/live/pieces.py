"""A socket that carries a long message in pieces. `web/pieces.js` is its other end.

Sent whole, such a message would hold up the server's ping until it timed out. So its length goes
first, in digits, and then only a few pieces at a time, each confirmed by an empty message.
"""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from dualsvm.live.events import LARGEST_CONTENT, LONGEST_EVENT, BadEvent

PIECE = 2**16  # bytes
MOST_UNCONFIRMED = 8  # which a line of 250 kbit/s clears well within the ping's 30 seconds
LONG = PIECE * MOST_UNCONFIRMED


class Pieces:
    def __init__(self, socket: WebSocket) -> None:
        self.socket, self.room = socket, asyncio.Semaphore(MOST_UNCONFIRMED)

    async def send(self, message: bytes) -> None:
        if len(message) <= LONG:
            await self._put(bytes=message)
            return
        await self._put(text=str(len(message)))
        for start in range(0, len(message), PIECE):
            await self.room.acquire()
            await self._put(bytes=message[start : start + PIECE])

    async def receive(self) -> bytes:
        first = await self._next()
        if not first.isdigit():
            return first
        missing, pieces = float(first), []
        if missing > LONGEST_EVENT + LARGEST_CONTENT:
            raise BadEvent("The event is over the limit.")
        while missing > 0:
            pieces.append(await self._next())
            missing -= len(pieces[-1])
            await self._put(text="")
        return b"".join(pieces)

    async def _put(self, **data: str | bytes) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the tab has closed, as `_next` will say
            await self.socket.send({"type": "websocket.send", **data})

    async def _next(self) -> bytes:
        while (received := await self.socket.receive())["type"] == "websocket.receive":
            if data := received.get("bytes") or (received.get("text") or "").encode():
                return data
            self.room.release()
        raise WebSocketDisconnect

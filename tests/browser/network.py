"""A relay on loopback that slows and counts all that passes between a browser and a server."""

import asyncio
import math
import threading
from contextlib import suppress

from tests.browser.harness import free_port

UP, DOWN = 0, 1
PACKET = 2**14  # bytes, so that connections take turns


class Relay:
    """All connections share the line. A new one costs a round trip, as in TCP."""

    def __init__(self, server, round_trip=0, bits_a_second=math.inf):
        self.target, self.delay, self.rate = server.port, round_trip / 2, bits_a_second / 8
        self.carried, self.free_at, self.ends = [0, 0], [0, 0], []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self.join, "127.0.0.1", self.port)
        self.server = asyncio.run_coroutine_threadsafe(listening, self.loop).result()

    def cut(self):
        for end in self.ends:
            self.loop.call_soon_threadsafe(end.close)

    async def join(self, from_browser, to_browser):
        await asyncio.sleep(2 * self.delay)
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        except ConnectionRefusedError:
            to_browser.close()
            return
        self.ends += [to_browser, to_server]
        await asyncio.gather(
            self.copy(from_browser, to_server, UP), self.copy(from_server, to_browser, DOWN)
        )

    async def copy(self, reader, writer, way):
        now, later = self.loop.time, self.loop.call_later
        with suppress(ConnectionError):
            while data := await reader.read(PACKET):
                self.carried[way] += len(data)
                # A timer fires a little late, and the line does not stand idle for that.
                self.free_at[way] = max(self.free_at[way], now() - 0.002) + len(data) / self.rate
                await asyncio.sleep(self.free_at[way] - now())
                later(self.delay, lambda data: writer.is_closing() or writer.write(data), data)
        later(self.delay + 0.01, writer.close)

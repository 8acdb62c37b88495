"""A relay on loopback that delays and counts all that passes between a browser and a server."""

import asyncio
import threading
from contextlib import suppress

from tests.browser.harness import free_port


class Relay:
    def __init__(self, server, round_trip):
        self.target, self.delay, self.received = server.port, round_trip / 2, 0
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self.join, "127.0.0.1", self.port)
        self.server = asyncio.run_coroutine_threadsafe(listening, loop).result()

    async def join(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(
            self.copy(from_browser, to_server, 0), self.copy(from_server, to_browser, 1)
        )

    async def copy(self, reader, writer, counts):
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                self.received += counts * len(data)
                later(self.delay, lambda data: writer.is_closing() or writer.write(data), data)
        later(self.delay + 0.01, writer.close)

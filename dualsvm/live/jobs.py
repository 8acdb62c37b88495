"""Long work that goes on in the background while its view shows how far it has come."""

import logging
import threading
from collections.abc import Callable, Iterable
from typing import Any

from dualsvm.errors import DualSvmError
from dualsvm.session.document import Document
from dualsvm.text.messages import Message, msg

# Milliseconds between frames, while a view shows a running job, and while one is only being saved.
POLL_TO_SHOW, POLL_TO_SAVE = 300, 2_000


class Job:
    """Collects what an iterable yields. Heavy steps belong in a worker process."""

    def __init__(self, steps: Iterable[Any]) -> None:
        self.results: list[Any] = []
        self.failure: Message | None = None
        self.running = True
        self.save: Callable[[Document], None] | None = None  # called for each frame, on any page
        threading.Thread(target=self._run, args=(steps,), daemon=True).start()

    def stop(self) -> None:
        """Keep what is done, and start no further step."""
        self.running = False

    def _run(self, steps: Iterable[Any]) -> None:
        try:
            for result in steps:
                if not self.running:
                    break
                self.results.append(result)
        except DualSvmError as error:
            self.failure = error.message
        except Exception:
            logging.exception("A background job failed")
            self.failure = msg("Something went wrong in the app, so this work stopped.")
        self.running = False

"""Progress reports and the time limit of a long solve."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from dualsvm.errors import DualSvmError


@dataclass
class Clock:
    limit: float = math.inf  # seconds
    report: Callable[[float], None] | None = None  # hears the seconds spent so far
    started: float = field(default_factory=time.monotonic)

    def tick(self) -> None:
        spent = time.monotonic() - self.started
        if spent > self.limit:
            raise DualSvmError(
                f"The solve stopped at its time limit of {self.limit:g} seconds. "
                "Fewer points, a smaller C or a simpler kernel would be quicker."
            )
        if self.report:
            self.report(spent)

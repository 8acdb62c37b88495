"""Progress reports and the time limit of a long solve."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from dualsvm.errors import TimeLimitReached
from dualsvm.text.messages import msg


@dataclass
class Clock:
    """Work looks at its clock between steps. Only `workers` can stop it within a step."""

    limit: float = math.inf  # seconds
    report: Callable[[float], None] | None = None  # hears the seconds spent so far
    started: float = field(default_factory=time.monotonic)

    @property
    def remaining(self) -> float:
        return self.limit - (time.monotonic() - self.started)

    def tick(self) -> None:
        spent = time.monotonic() - self.started
        if spent > self.limit:
            raise TimeLimitReached(
                msg(
                    "The work stopped at its time limit of %(seconds)s s. "
                    "Fewer points, a smaller C or a simpler kernel would be quicker.",
                    seconds=format(self.limit, "g"),
                )
            )
        if self.report:
            self.report(spent)

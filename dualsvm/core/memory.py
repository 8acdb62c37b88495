"""How much memory is really free. It is asked afresh, since other processes take it too."""

from contextlib import suppress
from pathlib import Path

import psutil

CEILING = 4_000_000_000  # bytes that caches may fill, in a program or in all of the app's workers
RESERVE = 500_000_000  # bytes that they leave free, for the rest of a solve
CONTAINER_FILES = (  # a limit and its use, under cgroup 2 and 1
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.current"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.usage_in_bytes"),
)

server: psutil.Process | None = None  # in one of the app's workers, the parent of them all


def free() -> int:
    """Return the bytes that the machine, a container and `ulimit -v` would all still grant."""
    amounts, process = [psutil.virtual_memory().available], psutil.Process()
    for limit, used in CONTAINER_FILES:
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            amounts.append(int(Path(limit).read_text()) - int(Path(used).read_text()))
    if hasattr(process, "rlimit") and (most := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        amounts.append(most - process.memory_info().vms)
    return max(0, min(amounts))


def spare() -> int:
    """Return the bytes that caches may still fill."""
    held, own_command = 0, server and psutil.Process().cmdline()[1:]
    # On Windows a launcher starts each worker. A browser that the server opened is its child too.
    for child in server.children(recursive=True) if server else ():
        with suppress(psutil.Error):  # it has just ended
            if child.cmdline()[1:] == own_command:
                held += child.memory_info().rss
    return max(0, min(free() - RESERVE, CEILING - held))

"""Pieces of messages that stay short whatever a file holds."""

from collections.abc import Sequence

from dualsvm.text.messages import Message, listed, msg

LONGEST_QUOTE = 40


def shortened(text: str, longest: int = LONGEST_QUOTE) -> str:
    return " ".join(text[:longest].split()) + "…" * (len(text) > longest)


def quoted(text: str) -> Message:
    return msg("“%(text)s”", text=shortened(text))


def names_listed(names: Sequence[str]) -> Message:
    return listed([quoted(name) for name in names])


def lines_listed(lines: Sequence[int]) -> Message:
    return listed([str(line) for line in lines])  # without commas, which separate the items

"""The numbered buttons that choose an exercise or a challenge, and its heading, with ticks."""

from collections.abc import Collection, Mapping

from htpy import Node, div, h2, span

from dualsvm.live.markup import switch
from dualsvm.text.messages import Message, msg

SOLVED = msg("✓ Solved")


def heading(number: int, title: Message, is_solved: bool) -> Node:
    return h2[f"{number}. ", title, span(".tick")[SOLVED] if is_solved else None]


def picker(
    setting: str, titles: Mapping[int, Message], chosen: int, solved: Collection[int]
) -> Node:
    def button(number: int, title: Message) -> Node:
        about = msg("%(number)s. %(title)s", number=number, title=title)
        if number in solved:
            about = msg("%(number)s. %(title)s (solved)", number=number, title=title)
        text = [number, span(".tick")["✓"] if number in solved else None]
        return switch(text, "set", number == chosen, setting, value=str(number), title=about)

    count = msg("%(solved)s of %(all)s solved", solved=len(solved), all=len(titles))
    return div(".picker")[[button(*each) for each in titles.items()], span(".count")[count]]

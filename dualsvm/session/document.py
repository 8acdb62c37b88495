"""A learner's work. The browser keeps it; `saving` turns it into text and back."""

from dataclasses import dataclass, field

from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.setting import Holder, Owner, Values
from dualsvm.session.settings import named


@dataclass
class Document(Holder):
    board: BoardState = field(
        default_factory=lambda: BoardState(Revision(LECTURE, example="lecture"))
    )
    side_boards: dict[str, BoardState] = field(default_factory=dict)  # such as a challenge's
    shared: Values = field(default_factory=dict)  # by every tab: answers, progress and last choices
    tab: Values = field(default_factory=dict)  # this tab's own

    def values(self, owner: Owner) -> list[Values]:
        places = {Owner.LEARNER: [self.shared], Owner.TAB: [self.tab, self.shared]}
        return (places | {Owner.TAB_ALONE: [self.tab]})[owner]

    def start_tab(self) -> None:
        """Begin with what was last chosen in any tab."""
        for name, text in self.shared.items():
            if (setting := named(name)) and setting.owner is Owner.TAB:
                self.tab[name] = text

    @property
    def boards(self) -> list[BoardState]:
        return [self.board, *self.side_boards.values()]

    def side_board(self, name: str, start: Points) -> BoardState:
        if name not in self.side_boards:
            self.side_boards[name] = BoardState(Revision(start, example=name))
        return self.side_boards[name]

    def copy(self) -> "Document":
        sides = {name: board.copy() for name, board in self.side_boards.items()}
        return Document(self.board.copy(), sides, dict(self.shared), dict(self.tab))

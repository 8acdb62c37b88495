"""A learner's work. The browser keeps it; `saving` turns it into text and back."""

from dataclasses import dataclass, field

from dualsvm.core.points import Points
from dualsvm.lessons.examples import LECTURE
from dualsvm.session.board_state import BoardState, Revision
from dualsvm.session.values import Values


@dataclass
class Document:
    board: BoardState = field(
        default_factory=lambda: BoardState(Revision(LECTURE, example="lecture"))
    )
    side_boards: dict[str, BoardState] = field(default_factory=dict)  # such as a challenge's
    settings: Values = field(default_factory=Values)  # with typed answers and progress

    def side_board(self, name: str, start: Points) -> BoardState:
        if name not in self.side_boards:
            self.side_boards[name] = BoardState(Revision(start, example=name))
        return self.side_boards[name]

    def copy(self) -> "Document":
        sides = {name: board.copy() for name, board in self.side_boards.items()}
        return Document(self.board.copy(), sides, Values(self.settings))

"""How each game looks and answers keys."""

from typing import Any

from parlour.ui.boards.board import Board
from parlour.ui.boards.old_maid.board import OldMaidBoard
from parlour.ui.boards.rummy.board import RummyBoard

BOARDS: dict[str, type[Board[Any]]] = {"rummy": RummyBoard, "old-maid": OldMaidBoard}

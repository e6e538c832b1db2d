"""A bot's move is dropped if the table has changed while the bot was thinking."""

import asyncio

import pytest

from parlour.play.table import Table
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.server.playing import turn_of


def move_for(table):
    match = table.match
    return match.game.bot("steady")(match.view(match.state.to_act))


def take_the_seat_back(table):
    table.stand_ins.clear()


def move_first(table):
    table.play(move_for(table))


def read_the_file_again(table):
    table.catch_up()


def do_nothing(table):
    pass


@pytest.mark.parametrize(
    ("meanwhile", "moves_by"),
    [
        (do_nothing, ["steady"]),
        (take_the_seat_back, []),
        (move_first, [None]),
        (read_the_file_again, []),
    ],
)
async def test_a_stale_move_is_never_played(meanwhile, moves_by):
    table = Table(Ledger.start(turn_of("Ben"), Saves.of_user()), lambda: 0)
    table.stand_ins[1] = "steady"
    before = table.match.step
    is_thinking = asyncio.Event()
    may_answer = asyncio.Event()

    async def think(level, view):
        is_thinking.set()
        await may_answer.wait()
        return table.match.game.bot(level)(view)

    table.think = think
    moving = asyncio.create_task(table.move_by_itself())
    await is_thinking.wait()
    meanwhile(table)
    may_answer.set()
    await moving
    saved = read_log(table.path).match
    assert [saved.remark(step).by for step in range(before + 1, saved.step + 1)] == moves_by

"""A family's evening, through real SSH connections."""

import asyncio
import re
from math import log2

import asyncssh

from parlour.play.limits import Rate
from parlour.server.guests import Guest
from parlour.server.keys import key_text
from parlour.server.passwords import new_password, word_list
from parlour.store.log.reader import read_log
from tests.command_line import parlour
from tests.server.hosting import KEY, QUICK_FINGERS, dealt, until
from tests.server.playing import play_on, play_one_move, played_by_bots, round_is_over, turn_of

IMPATIENT = QUICK_FINGERS._replace(idle_seconds=0.05, stand_in_seconds=0.1)


def nearly_over(*players):
    whole = played_by_bots(dealt("old-maid", players, ranks=4), round_is_over)
    return whole.cut_short(whole.step - 1)


async def finish(host, *clients):
    table = host.venue.tables[0]
    await play_on(host, table, clients)
    return table


async def test_an_evening_of_two_games_with_a_drop_and_a_restart(host, monkeypatch):
    monkeypatch.setattr("parlour.play.gathering.new_seed", lambda: "5eed" * 8)
    host.invite("Ben", 'pace = "instant"')
    host.guest_list.invite(Guest(name="zoe", called="Aunt Zoë", keys=[key_text(KEY)]))
    await host.open(nearly_over("Ada", "Ben"))
    ada, ben = await host.at_table("Ada"), await host.at_table("Ben", size=(40, 18))
    zoe = await host.in_lines("zoe")
    zoe.name = "Aunt Zoë"
    zoe.type("watch ben", "say [b]hello[/] all")
    await ada.sees("Aunt Zoë: [b]hello[/] all")
    await finish(host, ada, ben)
    await zoe.hears("Wins tonight", "What now?")
    zoe.type("another", "go fish", "", "for little ones")
    await ben.sees("Aunt Zoë invites you")
    ben.press("y")
    await ada.sees("Join Aunt Zoë")
    ada.press("right", "enter")
    await zoe.hears("Everyone is here. Type deal.")
    zoe.type("deal")
    await zoe.hears("Go Fish", "House rules:")
    [table] = host.venue.tables
    await play_on(host, table, [ada, ben, zoe], stop=lambda: table.match.step > 4)

    ben.drop()
    await zoe.hears("Ben is away.")
    ben = await host.log_in("Ben")
    await zoe.hears("Ben is back.")
    step = table.match.step
    await host.close()
    await host.open()
    ada, ben, zoe = (
        await host.at_table("Ada"),
        await host.at_table("Ben"),
        await host.in_lines("zoe"),
    )
    zoe.name = "Aunt Zoë"
    zoe.type("continue")
    await zoe.hears("Round 1.")
    assert host.venue.tables[0].match.step == step
    table = await finish(host, ada, ben, zoe)
    assert (
        table.match.header.names == ["Aunt Zoë", "Ada", "Ben"]
        and read_log(table.path).match.is_over
    )
    assert "hello" not in "".join(
        path.read_text("utf-8") for path in host.folder.matches.glob("*.jsonl")
    )

    await ada.choose("lobby")
    await ada.choose("family")
    await ada.sees("Tonight", "of 2", "Aunt Zoë", "Against")
    assert (
        "Aunt Zoë" in parlour("stats", "--family").out
        and "Go Fish" in parlour("list", "--family").out
    )


async def test_a_rematch_invites_everyone_and_no_second_enter_deals_them_out(host):
    await host.open(nearly_over("Ada", "Ben", "bot:easy"))
    ada, ben, cy = await host.at_table("Ada"), await host.at_table("Ben"), await host.watching("Cy")
    await finish(host, ada, ben)
    await ada.sees("Rematch")
    ada.press("enter", "enter", "enter")
    await ada.sees("Choose with")
    assert not host.venue.gatherings
    ada.press("right", "enter", "enter", "enter", "enter")
    await ada.sees("Deal without them?", "Ben and Cy have not answered")
    assert not host.venue.tables
    cy.press("y")
    await ada.no_longer_sees("Deal without them?")
    await ben.choose("lobby")
    await ben.sees("you are invited")
    ben.press("enter")
    await ada.sees("everyone is here")
    ada.press("enter")
    await cy.sees("saved")
    assert sorted(seat.guest or seat.bot for seat in host.venue.tables[0].match.header.seats) == [
        "ada",
        "ben",
        "cy",
        "easy",
    ]


async def test_a_latecomer_takes_a_bots_seat_once_every_player_agrees(host):
    await host.open(
        played_by_bots(
            dealt("rummy", ["Ada", "Ben", "bot:easy"]), lambda m: m.step > 7 and m.state.to_act == 0
        )
    )
    [before], ada, ben = host.venue.tables, await host.at_table("Ada"), await host.at_table("Ben")
    cy = await host.watching("Cy")
    cy.press("enter", "enter")
    await ben.sees("Cy would like")
    await ben.choose("say no")
    await cy.sees("Not this match")
    cy.press("enter", "enter")
    await ada.sees("Cy would like Bot2's seat")
    ada.press("y")
    await cy.sees("once Ben agrees")
    ben.press("y")
    await cy.sees("in hand")
    await until(lambda: not before.path.exists())
    await host.close()
    await host.open()
    [table] = host.venue.tables
    assert table.owners == {"ada": 0, "ben": 1, "cy": 2} and table.match.state == before.match.state
    made = {
        table.match.remark(at).by
        for at, event in enumerate(table.match.events[1:], 2)
        if event.seat == 2
    }
    assert made == {"easy"}


async def test_whoever_has_held_a_seat_cannot_take_another(host):
    await host.open(turn_of("Ben", "Ada", "Ben", "bot:easy"))
    ada, _ = await host.at_table("Ada"), await host.at_table("Ben")
    await ada.choose("give up")
    ada.press("down", "enter")
    await ada.sees("Watch")
    await ada.choose("watch")
    ada.press("enter")
    await ada.sees("You have seen one seat's hidden cards")


async def test_an_idle_guest_is_rung_for_and_stood_in_for_and_comes_back_with_a_key(host):
    await host.open(turn_of("Ben"), limits=IMPATIENT)
    [table], ada, ben = host.venue.tables, await host.at_table("Ada"), await host.at_table("Ben")
    await ada.sees("Ben is idle.")
    ada.press("n", "n")
    await ben.sees("Ada is ringing for you")
    await ada.sees("You rang for Ben.", "has just rung")
    assert (ada.bells, ben.bells) == (0, 1)
    await until(lambda: table.may_stand_in_for(1))
    await ada.choose("stand in")
    await ben.sees("A bot is playing for you")
    await ada.sees("Ben's stand-in discarded")
    step = table.match.step
    ben.press("s")
    await until(lambda: not table.stand_ins)
    assert table.match.step == step and "ringing" not in ben.text and "You rang" not in ada.text


async def test_someone_who_is_thinking_gets_no_stand_in(host):
    await host.open(turn_of("Ben"))
    ada, _ = await host.in_lines("Ada"), await host.at_table("Ben")
    ada.type("continue", "stand-in")
    await ada.hears("It is Ben's turn.", "once someone who is away, or long idle")
    assert not host.venue.tables[0].stand_ins


async def test_the_question_about_an_absent_guest_goes_when_they_are_back(host):
    await host.open(turn_of("Ben"))
    ada = await host.at_table("Ada")
    ada.press("enter")
    await ada.sees("Let a bot stand in for Ben")
    await host.at_table("Ben")
    await ada.no_longer_sees("away")
    assert "Let a bot stand in for Ben" not in ada.text


async def test_talk_covers_no_card_takes_no_key_is_limited_and_can_be_muted(host):
    await host.open(turn_of("Ada"), limits=QUICK_FINGERS._replace(talk=Rate(1e-6, 3)))
    [table], ada, ben = host.venue.tables, await host.at_table("Ada"), await host.at_table("Ben")
    await until(lambda: "away" not in ada.text and "lobby" not in ada.text)
    cards = ada.rows[1:-3]
    step = table.match.step
    bens = ben.rows[1:-3]
    ben.press("/", "ыs d\x1b[D\x1b[Dq")
    await ben.sees("Say: ыsq d")
    assert ben.rows[1:-3] == bens
    ben.press("enter")
    await ada.sees("Ben: ыsq d")
    assert ada.rows[1:-3] == cards and table.match.step == step
    await play_one_move(host, table, ada)
    ben.press("!", "right", "enter")
    await ada.sees("Well played!")
    await ada.choose("mute")
    ben.press("/", "x" * 121)
    await ben.sees("as long as it can be")
    ben.press("\x15unheard", "enter", "/", "more", "enter")
    await ben.sees("wait a moment")
    ada.press("i", "tab", "tab")
    await ada.sees("The talk is muted.")
    assert "unheard" not in ada.received


async def test_the_lobby_hears_its_own_talk_and_not_a_tables(host):
    await host.open(turn_of("Ada"))
    ada, cy, di = await host.at_table("Ada"), await host.log_in("Cy"), await host.in_lines("Di")
    ada.press("/", "private", "enter")
    await ada.sees("Ada: private")
    di.type("say anyone?\x1b[2J")
    await cy.sees("Di: anyone?")
    cy.press("!", "enter")
    await di.hears("Cy says:", "Hooray!")
    assert "private" not in cy.received + di.received and "anyone" not in ada.received


def test_a_password_is_six_plain_words_and_no_weaker_than_sixteen_letters_of_twenty_three():
    words = new_password().split("-")
    assert len(words) == 6 and set(words) <= set(word_list()) and all(map(str.isalpha, word_list()))
    assert 6 * log2(len(set(word_list()))) >= 16 * log2(23)


async def test_a_guest_changes_their_name_and_password_and_adds_a_key_and_stays_in(host):
    await host.open()
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.choose("settings")
    ada.press("ben", "enter")
    await ada.sees("Another guest is already called")
    ada.press("Gran Ada", "enter")
    await ben.sees("Gran Ada")
    ada.press("up", "up", "enter", "short", "enter")
    await ada.sees("too easy to guess")
    ada.press("enter", "enter")
    assert host.guest_list.read()["ada"].password is None
    ada.press("enter", "new", "enter", "enter")
    await ada.sees("Write it down")
    password = re.search(r"\w+(-\w+){5}", ada.text)[0]
    other = asyncssh.generate_private_key("ssh-ed25519")
    ada.press(
        "down", "enter", "down", "enter", f"\x1b[200~{key_text(other)} zoë@pc\n\x1b[201~", "enter"
    )
    await ada.sees("Added: SHA256:")
    await host.connect("Ada", password=password.replace("-", " ").capitalize())
    await host.connect("Ada", keys=[other])
    checks, invited = [], host.server.invited
    host.server.invited = lambda: checks.append(1) or invited()
    await until(lambda: len(checks) > 1)
    assert not ada.is_closed


async def test_a_guest_has_matches_of_their_own_that_nobody_else_is_shown(host):
    await host.open(limits=QUICK_FINGERS._replace(own_matches=2))
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.choose("new game")
    ada.press("enter", "h")
    await ada.sees("play the hint")
    await ben.sees("Ada (with the bots)")
    await ben.choose("saved")
    await ben.sees("No saved matches yet")
    await ada.choose("home")
    await ada.choose("daily")
    ada.press("enter")
    await ada.sees("saved")
    await ada.choose("replay so far")
    ada.press("p", "enter")
    await ada.sees("fill your share of the server")
    assert (
        len(list(host.folder.home_of("ada").glob("matches/*.jsonl"))) == 2 and not host.venue.tables
    )


async def test_a_guest_in_line_mode_plays_alone_and_is_never_told_a_path(host, home):
    await host.open()
    ada = await host.in_lines("Ada")
    ada.type("new", "old maid", "bot:easy, bot:easy", "")
    await ada.hears("bots do not play alone")
    ada.type("new", "old maid", "", "ranks=3", *["hint"] * 30)
    await ada.hears("the match!", "again: play the same game again")
    assert home.name not in ada.received


async def test_the_lobby_opens_while_the_saved_matches_are_still_being_read(host, monkeypatch):
    host.save(turn_of("Ada"))
    read, loop = asyncio.Event(), asyncio.get_running_loop()
    real = type(host.folder.saves().index).get
    monkeypatch.setattr(
        "parlour.store.index.Index.get",
        lambda index, file: (
            asyncio.run_coroutine_threadsafe(read.wait(), loop).result(60) and real(index, file)
        ),
    )
    await host.open(loaded=False)
    ada = await host.log_in("Ada")
    await ada.sees("reading 1 saved match")
    read.set()
    await ada.sees("Continue")

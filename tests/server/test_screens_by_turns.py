"""A match by turns, and lines that are being typed, as a guest sees them in full screen."""

import pytest

from parlour.core.engine import Deal
from parlour.store.notes import TableKind
from tests.server.by_turns import by_turns
from tests.server.hosting import dealt, until
from tests.server.playing import play_on, played_by_bots, round_is_over, turn_of
from tests.tui.test_child_lock import code_on


async def hang_up(host, client):
    client.drop()
    await until(lambda: client.name.lower() not in host.venue.visitors)


async def invited_by_ada(host):
    """Ada starts a match with Ben, who is not connected."""
    host.invite("Ben")
    await host.open()
    ada = await host.log_in("Ada")
    ada.press("enter", "enter", "down", "enter")
    await ada.sees("Ben (not connected)")
    ada.press("enter")
    await ada.sees("kept for Ben", "by turns")
    ada.press("enter")
    await ada.sees("Scores")
    return ada


async def test_a_guest_who_is_not_connected_is_invited_and_finds_the_talk_marked_unread(host):
    ada = await invited_by_ada(host)
    [table] = host.venue.tables
    await play_on(host, table, [ada], stop=lambda: table.match.state.to_act == 1)
    await ada.sees("you can hang up")
    assert "stand" not in ada.text
    for number in range(3):
        ada.press("/", f"remark {number}", "enter")
    await until(lambda: len(table.talk) == 3)
    await hang_up(host, ada)

    ben = await host.log_in("Ben")
    await ben.sees("Invitation", "with Ada", "your turn")
    ben.press("enter")
    await ben.sees("Ada invites you", "● Ada: remark 0", "● Ada: remark 2")
    ben.press("y")
    await ben.no_longer_sees("invites")
    assert not table.notes.unread_by("ben") and not table.notes.of("ben").invited_by


async def test_an_invitation_can_be_declined(host):
    ada = await invited_by_ada(host)
    ben = await host.log_in("Ben")
    ben.press("enter")
    await ben.choose("decline")
    await ben.sees("Welcome, Ben")
    await ada.sees("Ben declined")


async def test_on_a_phone_an_invitation_shows_whole_with_both_answers(host):
    await invited_by_ada(host)
    ben = await host.log_in("Ben", size=(40, 18))
    ben.press("enter")
    await ben.sees("Ada invites you to play by turns.", "yes", "say no")


async def test_a_stand_in_plays_by_turns_only_once_its_owner_has_allowed_it(host):
    await host.open(by_turns(host, turn_of("Ben")))
    [table] = host.venue.tables
    ada = await host.at_table("Ada")
    ada.press("esc")
    await ada.sees("Allow a stand-in for me")
    assert "stand in for Ben" not in ada.text
    ada.press("esc")

    ben = await host.at_table("Ben")
    await ben.choose("allow a stand-in")
    await ben.sees("may ask a bot to play for you")
    await hang_up(host, ben)
    step = table.match.step
    await ada.choose("stand in for Ben")
    await until(lambda: table.match.step > step)
    assert table.match.remark(step + 1).by


async def test_long_talk_scrolls(host):
    await host.open(turn_of("Ada"))
    for number in range(30):
        host.venue.tables[0].report(f"Line {number}.")
    ada = await host.at_table("Ada", size=(80, 24))
    await ada.sees("talk")
    ada.press("/")
    await ada.sees("● Line 29.", "earlier")
    ada.press(*["\x1b[5~"] * 6)
    await ada.sees("● Line 0.")


async def test_one_key_goes_to_the_next_match_that_waits(host):
    with_cy = played_by_bots(dealt("rummy", ["Ada", "Cy"], "b"), lambda m: m.state.to_act == 0)
    await host.open(turn_of("Ada"), with_cy)
    ada = await host.at_table("Ada")
    first = host.venue.visitors["ada"].place
    await play_on(host, first, [ada], stop=lambda: first.match.state.to_act == 1)
    await ada.sees("next match")
    ada.press("g")
    await until(lambda: host.venue.visitors["ada"].place not in (first, None))
    await ada.sees("Draw from the stock")


async def test_the_summary_of_a_round_that_ended_in_ones_absence_is_shown_first(host):
    whole = played_by_bots(dealt("rummy", ["Ada", "Ben"]), round_is_over)
    absent = whole.header.names[1 - whole.events[-1].seat]
    whole.play(Deal())
    await host.open(whole)
    host.venue.tables[0].notes.kind = TableKind.BY_TURNS
    guest = await host.at_table(absent)
    await guest.sees("Round 1 ended while you were away", "went out")
    guest.press("enter")
    await guest.sees("Since you last looked", "round 2")


async def test_finishing_needs_everyone_to_agree(host):
    await host.open(played_by_bots(dealt("rummy", ["Ada", "Ben"]), round_is_over))
    [table] = host.venue.tables
    ada = await host.at_table("Ada")
    ben = await host.at_table("Ben")
    await ada.choose("finish here")
    ada.press("down", "enter")
    await ada.sees("if Ben agrees")
    await ben.sees("Ada would like to finish here")
    assert not table.is_over
    ben.press("y")
    await ada.sees("Finished here")


@pytest.mark.parametrize("opening", ["/", "palette"])
async def test_a_line_that_is_being_typed_survives_the_deal(host, opening):
    await host.open()
    ada = await host.log_in("Ada")
    ben = await host.log_in("Ben")
    ada.press("enter", "enter")
    await ben.sees("Sit down")
    ben.press("enter", opening, "good l")
    await ben.sees("good l_")
    ada.press("enter")
    await ada.sees("Scores")
    [table] = host.venue.tables
    await play_on(host, table, [ada], stop=lambda: table.match.state.to_act == 1)
    step = table.match.step
    ben.press("uck, sd", *["\x7f"] * 20, "said")
    await ben.sees("said_")
    ben.press("enter" if opening == "/" else "esc")
    await ben.sees("Draw from the stock")
    assert table.match.step == step


async def test_a_watcher_who_ignores_a_rematch_is_taken_along_and_told(host):
    whole = played_by_bots(dealt("old-maid", ["Ada", "bot:easy"], ranks=4), round_is_over)
    own_moves = [step for step, event in enumerate(whole.events) if event.seat == 0]
    await host.open(whole.cut_short(own_moves[-1]))
    [table] = host.venue.tables
    ada = await host.at_table("Ada")
    cy = await host.watching("Cy")
    await play_on(host, table, [ada])
    await ada.choose("rematch")
    ada.press("enter", "down", "enter")
    await cy.sees("A new match has begun")


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_guests_child_lock_holds_after_a_dropped_connection(host, restarts):
    await host.open(dealt("old-maid", ["Mia", "Tom"], ranks=4))
    host.invite("Mia", 'pace = "instant"\ndeck = "animals"')
    mia = await host.at_table("Mia")
    await mia.choose("child lock")
    await mia.sees("locked")
    mia.press("\x1a", "palette", "?", "/")
    await hang_up(host, mia)
    if restarts:
        await host.close()
        await host.open()
    mia = await host.log_in("Mia")
    await mia.sees("locked")
    mia.press("\x03")
    await mia.sees("For grown-ups")
    mia.press(*code_on(mia.text), "quit")
    await mia.last_words()

"""A guest's evening in line mode."""

from parlour.play.shared_table import SharedTable
from parlour.store.saves import Saves
from tests.server.by_turns import at_table_in_lines, in_lines
from tests.server.hosting import QUICK_FINGERS, until
from tests.server.playing import turn_of


async def test_an_answer_that_is_also_a_command_answers_the_question(host):
    await host.open()
    ada = await in_lines(host, "Ada")
    ada.type("new", "rummy", "who", "say hello, all", "Key, Fair", "family")
    await ada.hears("Nobody else is here.", "Said.", "first to 500: Key and Fair.")
    assert "finished together" not in ada.received
    home = host.folder.home_of("ada")
    assert len(Saves(home / "matches", home).files()) == 1


async def test_the_way_to_give_up_a_seat_that_a_guest_is_told_of_works(host):
    await host.open(turn_of("Ada"), limits=QUICK_FINGERS._replace(tables_a_guest=1))
    ada = await in_lines(host, "Ada")
    ada.type("open")
    await ada.hears("give up your seat from its menu")
    ada.type("continue", "menu")
    await ada.hears("give-up: Give up my seat.")
    ada.type("give-up", "")
    await ada.hears("This cannot be undone.", "Nothing has changed.")
    ada.type("give up", "yes", "open")
    await ada.hears("Which game?")
    assert host.venue.tables[0].owners == {"ben": 1}


async def test_a_bot_that_fails_is_reported_and_tried_again_on_return(host, monkeypatch):
    await host.open(turn_of("Bot1", "Ada", "bot:steady"))
    with monkeypatch.context() as broken:
        broken.setattr(SharedTable, "think", lambda *_: 1 / 0)
        ada = await at_table_in_lines(host, "Ada")
        await ada.hears("The bots stopped on a fault.")
    ada.type("leave", "continue")
    await ada.hears("Bot1 discarded")


async def test_the_others_are_told_when_a_guest_begins_and_leaves_a_match_of_their_own(host):
    await host.open(turn_of("Ada"))
    ben = await at_table_in_lines(host, "Ben")
    cy = await host.log_in("Cy")
    ada = await in_lines(host, "Ada")
    await cy.sees("Ada")
    ada.type("new", "rummy", "", "")
    await cy.sees("Ada (with the bots)")
    await ben.hears("Ada is at another match.")
    ada.type("leave")
    await cy.no_longer_sees("with the bots")


async def test_a_stand_in_is_named_in_live_play_and_not_explained_afterwards(host):
    await host.open(turn_of("Ben"))
    ada = await at_table_in_lines(host, "Ada")
    assert "Ben is away. Wait, or type stand-in" in ada.received
    ada.type("stand-in")
    await ada.hears("Ben's stand-in discarded", "It is your turn.")
    assert "chose that" not in ada.received


async def test_a_first_enter_in_the_lobby_opens_nothing(host):
    await host.open()
    ada = await in_lines(host, "Ada")
    ada.type("", "", "", "", "who")
    await ada.hears("Nobody else is here.")
    assert not host.venue.gatherings and "Which game?" not in ada.received


async def test_a_table_that_is_filling_takes_bots_and_invitations(host):
    host.invite("Ben")
    await host.open()
    ada = await in_lines(host, "Ada")
    ada.type("open", "rummy", "2", "", "seat 9 easy", "seat 1 easy", "seat 2 sharp", "invite ben")
    await ada.hears("from 1 to 2", "That is your seat.", "Seat 3: kept for Ben", "not connected")
    ada.type("by turns", "deal")
    await until(lambda: host.venue.tables)
    seats = host.venue.tables[0].summary.seats
    assert [seat.guest or seat.bot for seat in seats] == ["ada", "sharp", "ben"]

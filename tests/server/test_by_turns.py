"""A match played over days, through real SSH connections in line mode."""

import errno

import pytest

from parlour.core.cards import in_words, members
from parlour.plain.dialect import spoken
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from tests.server.by_turns import at_table_in_lines, by_turns, hang_up, in_lines, restart, status
from tests.server.hosting import QUICK_FINGERS, dealt, until
from tests.server.playing import play_on, play_one_move, played_by_bots, round_is_over, turn_of


async def take_a_turn(host, client):
    """Plays until it is another's turn, or the round is over."""
    table = host.venue.visitors[client.name.lower()].place
    seat = table.owners[client.name.lower()]
    while table.match.state.to_act == seat:
        await play_one_move(host, table, client)


def after_a_round(*players):
    return played_by_bots(dealt("old-maid", players, ranks=4, rounds=3), round_is_over)


@pytest.mark.parametrize(
    ("game", "rules"),
    [("rummy", "rounds=2 hand_size=4"), ("old maid", "ranks=4 rounds=2"), ("go fish", "little")],
)
async def test_a_whole_match_in_which_the_players_are_never_connected_together(
    host, monkeypatch, game, rules
):
    monkeypatch.setattr("parlour.play.gathering.new_seed", lambda: "5eed" * 8)
    host.invite("Ada")
    host.invite("Ben")
    await host.open()
    ada = await in_lines(host, "Ada")
    ada.type("invite", game, "Ben, bot", rules)
    await ada.hears("Round 1.")
    await hang_up(host, ada)

    heard = {"Ada": "", "Ben": ""}
    visits = 0
    while host.venue.tables:
        await until(lambda: not host.venue.tables or host.venue.tables[0].awaited)
        if not host.venue.tables:
            break
        lines = {name: await status(host, name) for name in heard}
        assert all(len(own) == 1 for own in lines.values())
        [name] = [name for name in heard if "your turn" in lines[name][0]]
        client = await at_table_in_lines(host, name)
        assert list(host.venue.visitors) == [name.lower()]
        await take_a_turn(host, client)
        client.type("who")
        await client.hears("Nobody else is here.")
        heard[name] += client.received
        await hang_up(host, client)
        visits += 1
        if visits % 4 == 0:
            await restart(host)

    await restart(host)
    [log] = host.folder.matches.glob("*.jsonl")
    match = read_log(log).match
    assert match.is_over and visits >= 3
    assert all(match.remark(step).by is None for step in range(1, match.step + 1))
    for name in heard:
        assert "your turn" not in str(await status(host, name))
        client = await in_lines(host, name)
        if "see how it ended" in client.received:
            client.type("continue")
            await client.hears("What now?")
        heard[name] += client.received
        await hang_up(host, client)
        assert "the match!" in heard[name]
        voice = spoken(match.header.names, match.header.names.index(name))
        for event in match.events:
            if event.result:
                assert match.engine.verdict(event, voice) in heard[name]


async def test_an_invitation_waits_over_a_restart_and_declining_seats_a_bot(host):
    host.invite("Ben")
    await host.open()
    ada = await in_lines(host, "Ada")
    ada.type("invite", "rummy", "Bob", "ben", "")
    await ada.hears("choose from Ben", "Ben has not answered the invitation yet.")
    await restart(host)

    ben = await in_lines(host, "Ben")
    assert "Ada invites you" in ben.received
    ben.type("continue")
    await ben.hears("Ada invites you to play by turns.")
    ben.type("decline")
    await until(lambda: [table.owners for table in host.venue.tables] == [{"ada": 0}])
    await until(lambda: len(list(host.folder.matches.glob("*.jsonl"))) == 1)
    await restart(host)

    assert await status(host, "Ben") == []
    ada = await at_table_in_lines(host, "Ada")
    assert "Ben declined, so Otto, a bot, has that seat." in ada.received
    assert [seat.bot for seat in host.venue.tables[0].match.header.seats] == [None, "steady"]


async def test_no_stand_in_plays_without_consent_and_its_moves_are_marked_for_both(host):
    await host.open(by_turns(host, turn_of("Ben")))
    ada = await at_table_in_lines(host, "Ada")
    assert "It is Ben's turn. All is saved, so you can hang up." in ada.received
    ada.type("menu", "stand-in")
    await ada.hears("Ben has not allowed a stand-in")
    assert "stand in for Ben" not in ada.received

    ben = await at_table_in_lines(host, "Ben")
    ben.type("allow")
    await ben.hears("may ask a bot")
    await restart(host)
    ada = await at_table_in_lines(host, "Ada")
    ada.type("stand in")
    await ada.hears("Ben's stand-in discarded")
    await hang_up(host, ada)
    ben = await at_table_in_lines(host, "Ben")
    assert "Your stand-in discarded" in ben.received
    assert "You discarded" not in ben.received and "chose that" not in ada.received + ben.received


async def test_making_a_table_by_turns_ends_the_stand_ins_that_nobody_allowed(host):
    await host.open(turn_of("Ada"))
    [table] = host.venue.tables
    ada = await at_table_in_lines(host, "Ada")
    ada.type("stand-in")
    await ada.hears("A bot is standing in for Ben.")
    ada.type("by turns", "yes")
    await ada.hears("Ada made this a match by turns.")
    assert table.stand_ins == {}


async def test_someone_in_the_lobby_is_not_away_and_can_be_rung_for(host):
    await host.open(turn_of("Ben"))
    ada = await at_table_in_lines(host, "Ada")
    ben = await in_lines(host, "Ben")
    await ada.hears("Ben is in the lobby. Type nudge")
    ada.type("nudge")
    await ben.hears("\a", "Ada is ringing for you at Rummy!")
    ben.type("next")
    await ada.hears("Ben is back.")


async def test_talk_and_a_private_note_outlast_a_restart_and_reach_only_their_readers(host):
    await host.open(by_turns(host, turn_of("Ben")))
    ada = await at_table_in_lines(host, "Ada")
    ada.type("say over to you", "note Ben wants sevens")
    await ada.hears("Your private note")
    await restart(host)

    assert "1 new remark" in (await status(host, "Ben"))[0]
    ben = await at_table_in_lines(host, "Ben")
    assert "New, today" in ben.received and "Ada: over to you" in ben.received
    ben.type("note", "talk")
    await ben.hears("You have no note", "Today")
    assert "sevens" not in ben.received
    await restart(host)

    assert "new remark" not in (await status(host, "Ben"))[0]
    ada = await at_table_in_lines(host, "Ada")
    assert "Your private note: Ben wants sevens" in ada.received
    assert "over to you" not in host.venue.tables[0].path.read_text("utf-8")


async def test_a_recap_is_from_my_own_seat_and_can_be_stepped_through(host):
    await host.open(by_turns(host, turn_of("Ben")))
    [table] = host.venue.tables
    ben = await at_table_in_lines(host, "Ben")
    held = table.match.state.hands[1]
    ben.type("draw")
    await ben.hears("You drew")
    [drawn] = members(table.match.state.hands[1] & ~held)
    ben.type(f"discard {in_words(members(held)[0])}")
    await ben.hears("You discarded")
    await hang_up(host, ben)

    ada = await at_table_in_lines(host, "Ada")
    assert "Ben drew a card" in ada.received
    ada.type("recap")
    await ada.hears("Press Enter for each", "1 of ")
    ada.type("all")
    await ada.hears("Ben discarded", "You are back at the table.")
    assert in_words(drawn) not in ada.received


async def test_one_command_leads_to_the_next_match_that_waits_for_me(host):
    await host.open(by_turns(host, turn_of("Ada")), by_turns(host, turn_of("Ada", "Ada", "Cy")))
    ada = await at_table_in_lines(host, "Ada")
    assert "Match 1, Rummy with" in ada.received and "Match 2, Rummy with" in ada.received
    first = host.venue.visitors["ada"].place
    await take_a_turn(host, ada)
    await ada.hears("Type next for the next match that waits for you.")
    ada.type("next")
    await ada.hears("It is your turn.")
    assert host.venue.visitors["ada"].place not in (first, None)


async def test_the_round_is_dealt_with_nobody_there_and_each_is_shown_its_end(host):
    match = after_a_round("Ada", "Ben")
    await host.open(by_turns(host, match))
    [table] = host.venue.tables
    await until(lambda: table.summary.round == 2)
    for name in ("Ada", "Ben"):
        client = await at_table_in_lines(host, name)
        assert "Round 1: " in client.received and "Old Maid!" in client.received


async def test_by_turns_a_player_who_has_walked_off_does_not_hold_up_the_deal(host):
    whole = after_a_round("Ada", "Ben")
    limits = QUICK_FINGERS._replace(idle_seconds=0.05, stand_in_seconds=0.1)
    await host.open(by_turns(host, whole.cut_short(whole.step - 1)), limits=limits)
    [table] = host.venue.tables
    ada = await at_table_in_lines(host, "Ada")
    ben = await at_table_in_lines(host, "Ben")
    await play_on(host, table, [ada, ben])
    await ben.hears("Press Enter to deal")
    ben.type("")
    await ben.hears("Round 2.")
    assert table.behind == {"ada"}


async def test_finishing_needs_everyone_and_a_stray_enter_is_no_answer(host):
    await host.open(after_a_round("Ada", "Ben"))
    ada = await at_table_in_lines(host, "Ada")
    ada.type("finish here", "yes")
    await ada.hears("The match finishes here if Ben agrees.")
    await restart(host)
    assert "your turn" in (await status(host, "Ben"))[0]
    assert "your turn" not in (await status(host, "Ada"))[0]

    ben = await at_table_in_lines(host, "Ben")
    ben.type("", "deal")
    await ben.hears("Ada would like to finish here.", "First say whether you agree")
    ben.type("agree")
    await ben.hears("match was finished here", "What now?")
    [log] = host.folder.matches.glob("*.jsonl")
    assert read_log(log).match.is_finished_early and "the match!" not in ben.received
    ada = await at_table_in_lines(host, "Ada")
    assert "match was finished here" in ada.received


async def test_one_no_ends_a_proposal_to_finish(host):
    await host.open(after_a_round("Ada", "Ben"))
    ada = await at_table_in_lines(host, "Ada")
    ben = await at_table_in_lines(host, "Ben")
    ada.type("finish", "yes")
    await ben.hears("Ada would like to finish here.")
    ben.type("decline", "")
    await ada.hears("Ben would rather play on")
    ada.type("")
    await ben.hears("Round 2.")


async def test_by_turns_the_players_can_agree_during_a_round_to_finish_after_it(host):
    match = dealt("old-maid", ["Ada", "Ben"], ranks=4, rounds=3)
    await host.open(by_turns(host, match))
    [table] = host.venue.tables
    ada = await at_table_in_lines(host, "Ada")
    ada.type("finish", "yes")
    ben = await at_table_in_lines(host, "Ben")
    await ben.hears("Ada would like to finish after this round.")
    ben.type("agree")
    await ada.hears("Everyone has agreed to finish after this round.")
    await play_on(host, table, [ada, ben])
    await hang_up(host, ada)
    await hang_up(host, ben)
    await until(lambda: table.match.is_finished_early)
    assert table.match.state.round == 1


async def test_a_seat_that_could_not_be_given_up_is_still_mine_and_i_am_told(host, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    await host.open(turn_of("Ada"))
    [table] = host.venue.tables
    step = table.summary.step
    ben = await at_table_in_lines(host, "Ben")
    ada = await at_table_in_lines(host, "Ada")
    monkeypatch.setattr("parlour.store.files.write_all", full)
    ada.type("give up", "yes")
    await ada.hears("The seat is still yours.", "the disk is full")
    ben.type("note sevens")
    await until(lambda: "notes could not be saved: the disk is full" in ben.received)
    assert (table.owners, table.stand_ins, table.match.step) == ({"ada": 0, "ben": 1}, {}, step)


async def test_a_watcher_who_ignores_a_rematch_is_brought_to_it(host):
    whole = played_by_bots(dealt("old-maid", ["Ada", "bot:easy"], ranks=4), round_is_over)
    last_move = max(step for step, event in enumerate(whole.events) if event.seat == 0)
    await host.open(whole.cut_short(last_move))
    [table] = host.venue.tables
    ada = await at_table_in_lines(host, "Ada")
    cy = await in_lines(host, "Cy")
    cy.type("watch")
    await cy.hears("Round 1.")
    await play_on(host, table, [ada])
    ada.type("again", "deal", "deal")
    await cy.hears("A new match has begun, and you are watching it.")
    assert host.venue.visitors["cy"].place is host.venue.tables[0]


async def test_a_watcher_is_told_when_the_last_player_gives_up(host):
    await host.open(turn_of("Ada", "Ada", "bot:easy"))
    ada = await at_table_in_lines(host, "Ada")
    cy = await in_lines(host, "Cy")
    cy.type("watch")
    await cy.hears("Round 1.")
    ada.type("give-up", "yes")
    await cy.hears("that match is gone", "Type a number or a word")


async def test_a_restart_reads_no_log_until_a_player_comes(host, monkeypatch):
    await host.open(turn_of("Ada"), turn_of("Cy", "Cy", "Di"))
    await host.close()
    resumed = []
    resume = Ledger.resume
    monkeypatch.setattr(Ledger, "resume", lambda *given: resumed.append(1) or resume(*given))
    monkeypatch.setattr("parlour.store.summary.read_log", lambda path: 1 / 0)
    await host.open()
    assert "your turn" in (await status(host, "Ada"))[0]
    assert resumed == []


async def test_a_log_damaged_while_the_server_runs_is_refused_in_words(host):
    await host.open(turn_of("Ada"))
    [table] = host.venue.tables
    table.path.write_bytes(table.path.read_bytes() + b"oops\n")
    ada = await in_lines(host, "Ada")
    ada.type("continue")
    await ada.hears("The server cannot read that match.", "Type a number or a word")
    assert host.folder.path.name + "/" not in ada.received

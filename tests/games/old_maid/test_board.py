from parlour.core.cards import members
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.store.log.reader import read_log
from parlour.store.preferences.choices import PAUSES
from tests.command_line import parlour
from tests.positions import find, my_turn, new_match, taking, twenty_six_cards
from tests.tui.driving import playing, running, settings_path


async def mark(player, cards):
    for card in cards:
        await player.point_at(card)
        await player.press("space")


def unlike(match):
    first, *rest = members(match.state.hands[0])
    return first, next(card for card in rest if card % 13 != first % 13)


async def test_a_game_is_played_with_arrows_space_and_enter():
    async with running(playing(new_match("old-maid", 3)), deck="animals") as player:
        live = player.app.table.match
        while True:
            await player.until(lambda: my_turn(live) or live.is_over)
            if live.is_over:
                break
            if live.state.phase == "pair":
                await mark(player, live.game.engine.legal(live.state)[0].cards)
            else:
                await player.press("right")
            await player.press("enter")
        await player.sees("It is the Old Maid!")
        assert player.match.results[0].how == "odd queen"


async def test_the_cursor_starts_on_the_fan_and_can_visit_the_hand():
    match = taking()
    async with running(playing(match)) as player:
        start = match.step
        await player.press("down", "right", "enter")
        await player.sees("your own cards")
        await player.press("up", "right", "right", "space")
        assert player.match.events[start].action == Take(0, 2)


async def test_one_marked_card_asks_for_its_partner_and_is_no_misplay():
    async with running(playing(twenty_six_cards())) as player:
        await player.press("space", "enter")
        await player.sees("find its partner")
        assert not player.match.results


async def test_a_pair_is_cheered():
    match = twenty_six_cards()
    async with running(playing(match), deck="animals") as player:
        await mark(player, match.engine.legal(match.state)[0].cards)
        await player.press("enter")
        await player.sees("★ Two fish!")


async def test_a_misplay_is_inspected_pair_by_pair(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    match = taking()
    async with running(playing(match), pace="slow", motion=True) as player:
        await player.press("down")
        await mark(player, unlike(match))
        await player.press("enter")
        await player.sees("made a good pair")
        assert "Oops" not in player.text
        await player.press("enter")
        await player.sees("Oops! These do not match.")
        assert player.text.count("✓") == sum(isinstance(event.action, Pair) for event in match.events) - 1


async def test_the_gentle_rule_turns_a_misplay_down():
    match = find(lambda m: my_turn(m, "pair"), "old-maid", misplays="refuse")
    async with running(playing(match)) as player:
        start = match.step
        await mark(player, unlike(match))
        await player.press("enter")
        await player.sees("do not match")
        assert player.match.step == start


async def test_p_pairs_everything_and_automatic_pairing_needs_no_key(home):
    match = twenty_six_cards()
    async with running(playing(match)) as player:
        await player.press("p")
        assert len(player.match.events[1].action.cards) > 2
    (home / "config/parlour/settings.toml").unlink()
    match = twenty_six_cards()
    async with running(playing(match), auto_pair=True) as player:
        await player.until(lambda: my_turn(match, "take"))


async def test_bots_pairs_appear_one_at_a_time(monkeypatch):
    monkeypatch.setitem(PAUSES, "slow", 600)
    match = find(lambda m: m.state.to_act == 1, "old-maid")
    async with running(playing(match), pace="slow") as player:
        await player.sees("Any key skips")
        await player.press("x")
        await player.sees("Otto paired two")
        assert len(player.last_line["cards"]) == 2


async def test_the_queens_look_alike_until_the_end():
    queens = sum(1 << card for card in (24, 37, 50))
    match = find(lambda m: my_turn(m, "take") and m.state.hands[0] & queens, "old-maid", 3)
    async with running(playing(match), deck="animals") as player:
        await player.sees("🐱")
        assert "👵" not in player.text


def test_the_play_command_proposes_the_gentle_rule_with_a_deck(tmp_path):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('deck = "animals"')
    for rule, options in (("refuse", []), ("forfeit", ["--rule", "misplays=forfeit"])):
        parlour("play", "old-maid", "--plain", "--save", tmp_path / rule, *options)
        assert read_log(tmp_path / rule).match.rules.misplays == rule

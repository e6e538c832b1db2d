import json

from parlour.core.cards import RANKS, members, rank_of, rank_plural
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.games.children import find_little, little, played_out
from tests.positions import my_turn, new_match
from tests.sample_logs import write_log
from tests.tui.driving import playing, running


def asking(players):
    return find_little(
        lambda m: my_turn(m, "ask") and m.state.hands[0].bit_count() > 2, "go-fish", players
    )


def cards_of(match):
    return sorted(members(match.state.hands[0]), key=rank_of)


async def test_a_game_is_played_with_enter_alone():
    match = new_match("go-fish", 3, **little("go-fish", 3))
    async with running(playing(match), deck="animals") as player:
        while not match.is_over:
            await player.until(lambda: my_turn(match) or match.is_over)
            await player.press(*["enter"] * my_turn(match))
        await player.sees("caught the most")
        assert ("player", match.state.winners[0]) in player.app.screen.canvas_widget.canvas.spots


async def test_a_card_is_chosen_and_then_a_player_and_the_choice_can_be_taken_back():
    match = asking(3)
    start = match.step
    cards = cards_of(match)
    async with running(playing(match), deck="animals") as player:
        await player.press(
            RANKS[rank_of(cards[0])].lower(),
            "enter",
            "escape",
            "right",
            "enter",
            "down",
            "right",
            "enter",
        )
        await player.sees("Who has one?")
        assert match.step == start
        await player.press("right", "enter")
        assert match.events[start].action == Ask(0, 2, rank_of(cards[2]))


async def test_taps_ask_and_fish():
    match = asking(3)
    card = next(
        card
        for card in cards_of(match)
        if not match.engine.apply(match.state, Ask(0, 2, card % 13))[1].got
    )
    start = match.step
    async with running(playing(match), deck="animals", size=(60, 20)) as player:
        for spot in (("card", card), ("player", 2), ("pond", 0)):
            await player.click(*spot)
        assert [event.action for event in match.events[start : start + 2]] == [
            Ask(0, 2, card % 13),
            Fish(0),
        ]


async def test_a_card_dragged_to_a_player_asks_for_it_and_elsewhere_does_nothing():
    match = asking(3)
    start = match.step
    card = cards_of(match)[1]
    async with running(playing(match), deck="animals") as player:
        await player.drag(("card", card), ("seat", 0))
        await player.drag(("card", card), ("card", cards_of(match)[0]))
        assert match.step == start
        await player.drag(("card", card), ("seat", 2))
        assert match.events[start].action == Ask(0, 2, rank_of(card))


async def test_a_hint_names_the_picture_and_then_plays():
    match = asking(3)
    start = match.step
    async with running(playing(match), deck="animals") as player:
        await player.press("h")
        plural = player.app.screen.scene.voice.plural(match.game.bot("expert")(match.view(0)).rank)
        await player.sees(f"for {plural}: ")
        await player.press("h")
        assert match.remark(start + 1).by == "hint"


def test_line_mode_asks_by_name_and_explains_a_slip(tmp_path):
    match = asking(3)
    log = write_log(tmp_path / "fish.jsonl", match)
    rank = rank_of(cards_of(match)[0])
    held = rank_plural(rank)
    typed = [
        "ask",
        f"ask {held}",
        "ask Otto for kings",
        f"ask Ada for {held}",
        "fish",
        f"ask mi for {held}",
        "quit",
    ]
    said = " ".join(parlour("resume", log, "--plain", "--pace", "instant", typed=typed).out.split())
    for reason in (
        "Otto or Mina?",
        "You have no kings",
        "not yourself",
        "Ask someone for a card first",
    ):
        assert reason in said
    assert read_log(log).match.events[match.step].action == Ask(0, 2, rank)


def test_the_records_count_books():
    match = played_out("go-fish", 2, "records")
    write_log(Saves.of_user().folder / "fish.jsonl", match)
    assert f'"Books": {match.state.scores[0]}' in json.dumps(
        json.loads(parlour("stats", "--json").out)
    )

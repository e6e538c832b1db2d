import tomllib

import pytest

from parlour.play.account import Account
from parlour.store.folders import config_folder
from parlour.store.ledger import Ledger
from parlour.store.preferences.keys import COMMANDS
from parlour.store.preferences.last_game import LastGame, TableChoices
from parlour.store.saves import Saves
from tests.positions import (
    NAMES,
    find,
    finished,
    mid_match,
    my_turn,
    new_match,
    play_until,
    round_over,
    taking,
)
from tests.tui.driving import playing, replaying, running, settings_path

HOME = (
    "Continue",
    "New game",
    "For little ones",
    "Saved matches",
    "Replays",
    "How to play",
    "Settings",
    "Records",
    "Daily match",
)
IN_COMPANY = ("talk", "cheer", "agree", "nudge", "next_match")


def to(entry):
    return ["home", *["down"] * HOME.index(entry), "enter"]


def saved(match):
    return Ledger.start(match, Saves.of_user()).path


async def test_a_new_game_is_set_up_by_keys_and_remembered():
    async with running() as player:
        await player.press(
            *to("New game"), "down", "right", "down", *"Zoë q?"[:3], "space", *"q?", "down", "right"
        )
        await player.press("down", "down", "right", "down", "enter", *"120", "enter")
        await player.go_to_row("Seed")
        await player.press(*"my-seed", "enter")
        header = player.match.header
    assert [(seat.name, seat.bot) for seat in header.seats] == [
        ("Zoë q?", None),
        ("Otto", "sharp"),
        ("Mina", "steady"),
    ]
    assert (header.seed, header.rules["target"], header.rules["long_runs"]) == (
        "my-seed",
        120,
        True,
    )
    async with running() as player:
        await player.press(*to("New game"), "enter")
        again = player.match.header
    assert (again.seats, again.rules) == (header.seats, header.rules)
    assert again.seed != header.seed


async def test_a_bad_choice_is_named_and_nothing_starts():
    async with running() as player:
        await player.press(*to("New game"), "down", "down", "down", *"ada", "enter")
        await player.sees("two players are called")
        await player.press("down", "down", "enter", "0", "enter")
        await player.sees("Choose from 1 to 10,000")
        assert not Saves.of_user().files()


async def test_a_picture_deck_proposes_the_gentle_rule():
    async with running() as player:
        await player.press(*to("New game"), "right")
        await player.sees("House rules Family")
        await player.press(*["down"] * 5, "right")
        await player.press("enter")
        assert player.match.header.rules["misplays"] == "refuse"


async def test_a_match_is_deleted_only_after_asking():
    path = saved(mid_match())
    async with running() as player:
        await player.press(*to("Saved matches"), "d", "enter")
        assert path.exists()
        await player.press("d", "down", "enter")
        assert not path.exists()
        await player.press("escape")
        await player.sees("Nothing to go on with")


async def test_one_bad_file_hides_nothing():
    good = saved(mid_match())
    good.with_name("bad.jsonl").write_bytes(b"\x89PNG\r\n")
    async with running() as player:
        await player.sees("Rummy, round 7")
        await player.press(*to("Saved matches"))
        await player.sees("Damaged")
        await player.sees("round 7")


async def test_the_daily_match_and_the_records_open_from_home():
    saved(finished(target=50))
    async with running() as player:
        await player.press(*to("Records"))
        await player.sees("Against steady bots")
        await player.press("escape", *to("Daily match"), "enter")
        assert player.match.header.origin.kind == "daily"


async def test_a_theme_is_switched_live_and_saved_with_the_files_comments():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('# mine\npace = "fast"\n')
    async with running() as player:
        await player.press(*to("Settings"), "down", "right")
        assert player.app.look.theme.name == "four-colour"
    assert settings_path().read_text().startswith("# mine\n")
    assert tomllib.loads(settings_path().read_text()) == {"pace": "fast", "theme": "four-colour"}


async def test_bad_settings_give_the_defaults_and_are_not_overwritten():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('pace = "brisk"\n')
    async with running(size=(120, 30)) as player:
        await player.sees("brisk")
        await player.press(*to("Settings"), "down", "right")
        await player.sees("Not saved")
    assert settings_path().read_text() == 'pace = "brisk"\n'


async def test_a_broken_theme_is_named_and_the_rest_still_load():
    (config_folder() / "themes").mkdir(parents=True)
    (config_folder() / "themes/broken.toml").write_text('[colours]\ntable = "moss"\n')
    (config_folder() / "themes/plum.toml").write_text('[colours]\ntable = "#402040"\n')
    async with running(size=(120, 30), theme="plum") as player:
        await player.press(*to("Settings"))
        await player.sees("colours.table")
        assert player.app.look.theme.colours["table"] == "#402040"


async def test_a_key_can_be_changed_but_not_to_one_in_use():
    saved(find(lambda m: my_turn(m, "draw")))
    async with running() as player:
        await player.press(
            *to("Settings"), "end", "enter", *["down"] * list(COMMANDS).index("draw_stock")
        )
        await player.press("enter", "d")
        await player.sees("cannot be both")
        await player.press("enter", "z", "escape", "escape", *to("Continue"))
        await player.sees("z draw")
        await player.press("z")
        assert player.last_line["from"] == "stock"


async def test_the_palette_reaches_every_command():
    reached = ""
    for opening in (
        playing(mid_match()),
        playing(taking()),
        playing(round_over()),
        replaying(mid_match()),
    ):
        async with running(opening) as player:
            await player.press("ctrl+p")
            reached += " ".join(offer.title for offer in player.app.screen.choices)
    unreached = {name for name, command in COMMANDS.items() if command.does not in reached}
    assert unreached == {"palette", *IN_COMPANY}
    async with running(playing(find(lambda m: my_turn(m, "draw")))) as player:
        await player.press("ctrl+p", *"take", "enter")
        assert player.last_line["from"] == "discard"


async def test_help_gives_the_rules_in_force():
    async with running(playing(find(my_turn, target=75, hand_size=5))) as player:
        await player.press("?", "tab")
        await player.sees("reaches 75 points")
        await player.sees("gets 5 cards")


async def test_a_small_window_says_what_is_needed_and_plays_nothing():
    match = find(lambda m: my_turn(m, "draw"))
    async with running(playing(match), size=(39, 18)) as player:
        await player.sees("40×18")
        await player.press("s")
        assert match.state.phase == "draw"
        await player.pilot.resize_terminal(40, 18)
        await player.press("s")
        assert match.state.phase == "play"


@pytest.mark.parametrize("name", ["a[/]", "[red]x[/]", "$accent {0} %s"])
async def test_a_name_stays_text_on_every_screen(name):
    saved(play_until(new_match(names=(name, *NAMES[1:]), people=2, target=20), lambda m: m.is_over))
    async with running() as player:
        for keys in (
            to("Records"),
            ["escape", *to("Saved matches")],
            ["d"],
            ["escape", "enter", "end", "i"],
            ["escape", "s"],
        ):
            await player.press(*keys)
            await player.sees(name)


async def test_escape_drops_what_was_being_typed():
    async with running() as player:
        await player.press(*to("Settings"), "?", "escape")
        assert player.app.profile.settings.name == "Ada"
        await player.press(*to("Settings"), *"Bo", "enter")
        assert player.app.profile.settings.name == "Bo"


async def test_a_new_hand_order_holds_at_once():
    async with running(playing(find(my_turn))) as player:
        await player.press("ctrl+p", *"settings", "enter")
        await player.go_to_row("Hand order")
        await player.press("right", "escape")
        assert player.hand.cards == sorted(player.hand.cards)


async def test_the_palette_offers_a_rematch_and_the_menu_has_help():
    match = finished(target=20)
    async with running(playing(match)) as player:
        await player.press("escape", "?")
        await player.sees("Search every command")
        await player.press("escape", "escape", "ctrl+p", *"rematch", "enter")
        assert player.match.header.id != match.header.id


async def test_typing_bot_for_a_name_seats_a_bot():
    async with running() as player:
        await player.press(*to("New game"), "down", "down", "down", *"Easy", "enter")
        assert player.match.header.seats[1].bot == "easy"


async def test_one_key_on_home_opens_the_games_for_little_ones():
    async with running() as player:
        await player.press("l")
        await player.sees("Who plays?")


async def test_a_mix_whose_totals_fall_is_warned_of_and_given_a_number_of_rounds():
    rules = {"scoring": "melds", "aces": "high", "hand_size": 4, "meld_first": True}
    choices = TableChoices(players=["Ada", *["bot:steady"] * 5], rules=rules)
    LastGame(game="rummy", tables={"rummy": choices}).save(Account().folder / "last-game.json")
    async with running() as player:
        await player.press(*to("New game"), "enter")
        await player.sees("This match may never end")
        assert player.app.table is None
        await player.press("enter")
        assert player.match.rules.rounds > 0 and player.match.rules.meld_first

import pytest

from parlour.store.ruleset import ruleset_of
from parlour.store.saves import Saves
from parlour.tui.screens import rating as rating_screen
from parlour.tui.screens.rating import RatingScreen
from tests.play.test_rating import played
from tests.sample_logs import write_log
from tests.tui.driving import running


def open_rating(app, match):
    write_log(Saves.of_user().folder / "one.jsonl", match)
    screen = RatingScreen("Ada", ruleset_of(match))
    app.push_screen(screen)
    return screen


@pytest.mark.parametrize("size", [(80, 24), (40, 18)])
async def test_it_is_too_early_after_two_rounds_and_enter_starts_nothing(size):
    async with running(size=size) as player:
        screen = open_rating(player.app, played("easy", 2))
        await player.sees("Too early to tell")
        assert "The coach has seen 2 rounds" in player.text
        await player.press("enter")
        assert player.app.screen is screen


async def test_it_shows_the_place_and_enter_plays_the_next_opponent():
    async with running() as player:
        screen = open_rating(player.app, played("expert", 10))
        await player.sees("Level with expert")
        assert "●" in next(line for line in player.text.splitlines() if "│ expert " in line)
        await player.press("enter")
        await player.until(lambda: player.app.screen is not screen)
        seats = player.match.header.seats
        assert [(seat.name, seat.bot) for seat in seats] == [("Ada", None), ("Otto", "expert")]


async def test_a_place_below_the_lowest_rung_is_drawn_below_it(monkeypatch):
    rating = rating_screen.rate_more

    def worse_than_easy(*arguments):
        so_far = rating(*arguments)
        if so_far.rating is None:
            return so_far
        history = [
            estimate._replace(place=-0.9, low=-1.0, high=-0.2) for estimate in so_far.rating.history
        ]
        return so_far._replace(rating=so_far.rating._replace(history=history))

    monkeypatch.setattr(rating_screen, "rate_more", worse_than_easy)
    async with running() as player:
        open_rating(player.app, played("expert", 10))
        await player.sees("●")
        rows = player.text.splitlines()
        easy = next(at for at, row in enumerate(rows) if "│   easy " in row)
        assert "●" in "".join(rows[easy + 1 :])

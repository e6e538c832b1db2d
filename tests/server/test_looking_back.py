"""Lessons, moments and bookmarks reach guests, and stay each guest's own."""

from tests.positions import play_until
from tests.server.hosting import dealt


async def test_a_guest_takes_a_lesson_on_the_screen_and_in_lines(host):
    await host.open()
    ada = await host.log_in("Ada")
    await ada.choose("How to play")
    await ada.sees("Play a prepared deal")
    ada.press("enter")
    await ada.sees("Lesson: Rummy")
    ada.press("enter", "d")
    await ada.sees("Taken back.")
    ada.press("s")
    await ada.sees("You drew the Q♠")

    ben = await host.in_lines("Ben")
    ben.type("learn", "1", "", "take", "draw")
    await ben.hears("Taken back.", "You drew the queen of spades")


async def test_a_guests_bookmark_in_a_shared_match_is_private(host):
    match = play_until(dealt("rummy", ["Ada", "Ben"], target=1), lambda match: match.is_over)
    await host.open(match)

    async def open_the_replay(name):
        guest = await host.log_in(name)
        await guest.choose("Saved matches")
        await guest.sees("At a shared table")
        guest.press("enter")
        await guest.sees("The players cut")
        return guest

    ada = await open_the_replay("Ada")
    ada.press("right", "k", *"mine", "enter")
    await ada.sees("★ mine")
    ada.press("m")
    await ada.sees("Bookmark", "Round end")
    ben = await open_the_replay("Ben")
    ben.press("m")
    await ben.sees("Round end", " moments")
    assert "Bookmark" not in ben.text

"""Walks a whole evening, and checks that whatever one front end offers, the other does too."""

import re

from parlour.play.offers import OfferKind
from tests.server.by_turns import in_lines
from tests.server.hosting import dealt, until
from tests.server.playing import play_on

# Line mode has these at every prompt, as say, mute and quit, and so keeps them out of its menu.
AT_EVERY_PROMPT = {"Say something", "Mute the talk", "Quit"}
ABOUT_THE_SCREEN = {"Settings", "Turn the child lock on"}


class Evening:
    """Logging in again takes over a guest's place, so each can be seen through both front ends."""

    def __init__(self, host):
        self.host = host
        self.clients = {}
        self.commands_met = set()

    async def compare(self, name):
        """Returns the title of each offer by its command, and leaves the guest in line mode."""
        on_screen = await self._offers_on_screen(name)
        in_words = await self._offers_in_lines(name)
        assert on_screen - AT_EVERY_PROMPT - ABOUT_THE_SCREEN == set(in_words.values())
        self.commands_met |= {command.split()[0] for command in in_words}
        return in_words

    async def _offers_on_screen(self, name):
        client = await self.host.log_in(name)
        await client.sees("≡")
        pages = self.host.app_of(name).screen_stack
        table_page = next(page for page in pages if hasattr(page, "scene"))
        await until(lambda: hasattr(table_page, "board"))
        parts = table_page.describe()
        offers = (*parts.menu.offers(), *parts.endings.offers())
        # Line mode reads new talk out as the guest arrives, so by then none is new.
        return {re.sub(r" \(\d+ new\)", "", offer.title) for offer in offers}

    async def _offers_in_lines(self, name):
        client = await in_lines(self.host, name)
        self.clients[name] = client
        if self.host.venue.visitors[name.lower()].place.is_over:
            await until(lambda: "What now?" in client.received and client.received.endswith("> "))
            lines = client.received.rpartition("What now?\n")[2].splitlines()[:-1]
            return dict(line.partition(". ")[2].split(": ", 1) for line in lines)
        client.type("menu")
        await until(lambda: "\nleave: " in client.received, lambda: client.received)
        return dict(re.findall(r"^([a-z-]+(?: \w+)?): (.*)\.$", client.received, re.MULTILINE))

    async def do(self, name, *lines, until_hearing):
        self.clients[name].type(*lines)
        await self.clients[name].hears(until_hearing)


async def test_both_front_ends_offer_the_same_all_evening(host):
    match = dealt("old-maid", ["Ada", "Ben", "bot:easy"], ranks=5, rounds=3)
    other = dealt("rummy", ["Ada", "bot:easy"])
    await host.open(other, match)
    table = next(table for table in host.venue.tables if table.summary.game == "old-maid")
    evening = Evening(host)
    for name in ("Ada", "Ben", "Cy"):
        evening.clients[name] = await in_lines(host, name)
    visitors = host.venue.visitors

    # Ben is still in the lobby, and Cy watches.
    host.venue.move(visitors["ada"], table)
    host.venue.move(visitors["cy"], table)
    await until(lambda: table.awaited)
    assert "stand-in" in await evening.compare("Ada")
    assert "sit" in await evening.compare("Cy")
    await evening.do("Cy", "sit", until_hearing="can join once Ada agrees")
    assert (await evening.compare("Ada"))["agree"] == "Let Cy join"
    await evening.do("Ada", "decline", until_hearing="Declined.")

    # The match is played by turns from here on.
    host.venue.move(visitors["ben"], table)
    await evening.compare("Ben")
    await evening.do("Ada", "by-turns", "yes", until_hearing="a match by turns")
    assert "allow" in await evening.compare("Ben")
    await evening.do("Ben", "allow", until_hearing="may ask a bot")
    assert "forbid" in await evening.compare("Ben")
    await evening.do("Ben", "leave", until_hearing="Type a number or a word")
    await evening.do("Ada", "stand-in", until_hearing="A bot is standing in for Ben.")
    await play_on(host, table, [evening.clients["Ada"]], stop=lambda: table.awaited == [0])
    assert "wait" in await evening.compare("Ada")

    host.venue.move(visitors["ben"], table)
    await play_on(host, table, [evening.clients["Ada"], evening.clients["Ben"]])
    assert {"deal", "finish"} <= (await evening.compare("Ada")).keys()
    await evening.do("Ada", "finish", "yes", until_hearing="if Ben agrees")
    assert "play-on" in await evening.compare("Ada")
    assert "deal" not in await evening.compare("Ben")
    await evening.do("Ben", "agree", until_hearing="What now?")
    for name in ("Ada", "Cy"):
        assert {"again", "another"} <= (await evening.compare(name)).keys()

    # In the other match, Ada has a turn of Rummy to catch up with and, at its end, a review.
    await evening.do("Ada", "next", until_hearing="Rummy")
    await evening.compare("Ada")
    never_met = {kind.value for kind in OfferKind} - evening.commands_met
    assert never_met <= {"join", "same", "review"}

"""Guests come, go and take whatever is offered, at random, while the server restarts."""

import asyncio
from random import Random

import pytest

from parlour.core.errors import Refusal
from parlour.games import GAMES
from parlour.play import new_tables
from parlour.play.account import Account, Presence
from parlour.play.gathering import Gathering, TablePlan
from parlour.play.limits import Limits
from parlour.play.my_matches import shared_rows
from parlour.play.narration import is_by_a_stand_in
from parlour.play.offers import OfferKind
from parlour.play.participant import participant_at
from parlour.play.shared_table import SharedTable
from parlour.play.status import Situation
from parlour.play.venue import Venue
from parlour.play.visitor import Visitor
from parlour.store.notes import TableKind
from parlour.store.saves import Saves

NAMES = {"ada": "Ada", "ben": "Ben", "cy": "Cy"}
SHORT_RULES = {
    "old-maid": {"ranks": 4, "rounds": 3},
    "go-fish": {"ranks": 6, "hand_size": 3, "rounds": 2},
}
RARE = (OfferKind.GIVE_UP, OfferKind.DECLINE, OfferKind.FINISH, OfferKind.LEAVE)


class RandomEvening:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.venue = None
        self.accounts = {}
        self.kinds_performed = set()

    async def open(self):
        self.venue = Venue(Saves.of_user(), Limits())
        self.venue.guest_names = NAMES
        self.accounts = {}
        await self.venue.load()
        await self.settle()

    async def restart(self):
        before = self.listed()
        self.venue.stop()
        for visitor in list(self.venue.visitors.values()):
            self.venue.depart(visitor)
        await self.venue.close()
        await self.settle()
        await self.open()
        assert self.listed() == before

    def listed(self):
        return {
            (login, row.summary.id) for login in NAMES for row in shared_rows(self.venue, login)
        }

    async def settle(self):
        """Waits for every bot, deal and write."""
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)

    def act(self):
        login = self.chance.choice(list(NAMES))
        visitor = self.venue.visitors.get(login)
        if visitor is None:
            self.connect(login)
        elif self.chance.random() < 0.08:
            self.venue.depart(visitor)
        elif isinstance(visitor.place, SharedTable):
            self.act_at_table(participant_at(visitor.place, self.accounts[login]))
        elif isinstance(visitor.place, Gathering):
            new_tables.deal_first_round(self.venue, visitor, visitor.place, pytest.fail)
        else:
            self.act_in_lobby(visitor)

    def connect(self, login):
        visitor = Visitor(login, NAMES[login], lambda: 0)
        self.accounts[login] = Account()
        self.accounts[login].presence = Presence(self.venue, visitor)
        self.venue.arrive(visitor)

    def act_in_lobby(self, visitor):
        venue = self.venue
        rows = shared_rows(venue, visitor.login)
        roll = self.chance.random()
        if new_tables.invitation_for(venue, visitor):
            new_tables.answer_gathering(venue, visitor, agreed=roll < 0.8)
        elif rows and roll < 0.8:
            venue.open_match(visitor, rows[0].table)
        elif venue.tables and roll < 0.9:
            venue.move(visitor, self.chance.choice(venue.tables))
        else:
            game = self.chance.choice(list(SHORT_RULES))
            invited = self.chance.sample(list(venue.invitable(visitor)), self.chance.randint(1, 2))
            kind = self.chance.choice(list(TableKind))
            new_tables.open_table(
                venue, visitor, TablePlan(GAMES[game], SHORT_RULES[game], [None] * 3, kind, invited)
            )

    def act_at_table(self, me):
        me.catch_up()
        match = me.table.match
        if me.status().situation is Situation.MY_MOVE and self.chance.random() < 0.8:
            me.table.play(match.game.bot("steady")(match.view(me.seat)))
            return
        offers = [offer for offer in me.offers() if not offer.needs_front_end]
        weights = [1 if offer.kind in RARE else 4 for offer in offers]
        [offer] = self.chance.choices(offers, weights)
        if offer.kind is not OfferKind.GIVE_UP or self.chance.random() < 0.3:
            me.perform(offer)
            self.kinds_performed.add(offer.kind)

    def check(self):
        for table in self.venue.tables:
            assert table.awaited, "a match that nothing moves must wait for somebody"
            assert not table.is_closing and not table.trouble and not table.has_failed
        for login, visitor in self.venue.visitors.items():
            if isinstance(visitor.place, SharedTable):
                assert visitor.place.is_over or visitor.place in self.venue.tables
                me = participant_at(visitor.place, self.accounts[login])
                status = me.status()
                assert status.suggestion in (None, *(offer.kind for offer in me.offers()))


@pytest.mark.parametrize("seed", range(2))
async def test_no_match_is_ever_stuck_and_no_stand_in_plays_without_consent(
    seed, monkeypatch, caplog
):
    evening = RandomEvening(seed)
    monkeypatch.setattr("parlour.play.gathering.new_seed", lambda: str(evening.chance.random()))
    monkeypatch.setattr("os.fsync", lambda descriptor: None)
    caplog.set_level("INFO", "parlour.server")
    moved = SharedTable.moved
    consents = []

    def check_consent(table):
        seat = table.match.events[-1].seat
        is_owned = seat in table.owners.values()
        if is_owned and is_by_a_stand_in(table.match, table.match.step):
            consents.append(table.has_consent(seat))
        moved(table)

    monkeypatch.setattr(SharedTable, "moved", check_consent)
    await evening.open()
    for turn in range(1, 401):
        try:
            evening.act()
        except Refusal as refusal:
            assert str(refusal).endswith(".")
        await evening.settle()
        evening.check()
        if turn % 80 == 0:
            await evening.restart()
    assert consents and all(consents)
    assert "fault" not in caplog.text and "Not resumed" not in caplog.text
    assert evening.venue.finished and len(evening.kinds_performed) >= 6

"""The screens of an evening, from a phone to a large window."""

import pytest

from parlour.games import GAMES
from parlour.play import new_tables
from parlour.play.account import Presence
from parlour.play.gathering import TablePlan
from parlour.play.limits import Limits
from parlour.play.shared_matches import SharedLog
from parlour.play.shared_table import SharedTable, StoredMatch, TableSetting
from parlour.play.venue import Venue
from parlour.play.visitor import Visitor
from parlour.server.folder import ServerFolder
from parlour.store.ledger import Ledger
from parlour.store.saves import SavedFile
from parlour.store.summary import summary_of
from tests.server.hosting import Host, dealt
from tests.server.playing import played_by_bots, round_is_over, turn_of

FAMILY = ("Ada", "Aunt Zoë", "Ben", "Grandpa")
PHONE, TALL_PHONE, USUAL, LARGE = (40, 18), (45, 30), (80, 24), (170, 48)


def lobby(app):
    folder = ServerFolder()
    folder.prepare()
    venue = Venue(folder.saves(), Limits())
    ada, zoe, *_ = visitors = [Visitor(name.lower(), name, lambda: 0) for name in FAMILY]
    for visitor in visitors:
        venue.arrive(visitor)
    for seed in "abc":
        match = played_by_bots(dealt("go-fish", FAMILY, seed), round_is_over)
        venue.finished.append(SharedLog(SavedFile(0, 0, seed), summary_of(match)))
    new_tables.open_table(
        venue,
        zoe,
        TablePlan(GAMES["rummy"], {"aces": "high", "rounds": 3}, [None, None, None, "easy"]),
    )
    venue.say(zoe, "Who is up for a quick one before the pudding?")
    app.move_in(Presence(venue, ada))
    app.go_home()
    return venue


def table(app):
    venue = lobby(app)
    ledger = Ledger.start(turn_of("Ada", *FAMILY), venue.saves)
    stored = StoredMatch(ledger.path, summary_of(ledger.match), ledger.notes, moved_at=0)
    setting = TableSetting(venue.saves, venue.limits, venue.visitors, lambda _: None)
    shared = SharedTable(stored, setting, ledger)
    venue.tables.append(shared)
    for visitor in venue.visitors.values():
        venue.move(visitor, shared)
        shared.mark_seen(visitor.login)
    app.show_place()
    venue.say(venue.visitors["ben"], "Who took my seven?")


def hosting(app):
    for name in ("Ben", "Grandpa"):
        Host().invite(name)
    app.go_home()
    app.open_hosting()


SCREENS = {
    "lobby": (lobby, [], "pudding", (PHONE, TALL_PHONE, USUAL, LARGE)),
    "filling": (lobby, ["enter"], "Seat 1", (PHONE, USUAL)),
    "standings": (lobby, ["down", "down", "enter"], "All time", (PHONE, USUAL)),
    "table": (table, [], "my seven", (PHONE, LARGE)),
    "talking": (table, ["/", *"Me"], "Say: Me", (PHONE, USUAL)),
    "hosting": (hosting, [], "Grandpa not here", (USUAL,)),
}


@pytest.mark.parametrize(
    ("opening", "keys", "words", "size"),
    [
        pytest.param(opening, keys, words, size, id=f"{name}-{size[0]}x{size[1]}")
        for name, (opening, keys, words, sizes) in SCREENS.items()
        for size in sizes
    ],
)
def test_screen(shot, opening, keys, words, size):
    assert shot(opening, keys, size, words, name="Ada")

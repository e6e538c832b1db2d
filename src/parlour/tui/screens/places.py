"""Which modes a match screen holds, for each kind of table."""

from parlour.play.account import Presence
from parlour.play.table import Table
from parlour.play.visitor import Place
from parlour.tui.kit.page import Page
from parlour.tui.match.modes.hints import Hints
from parlour.tui.match.modes.introduction import CutNews, HouseRulesNews
from parlour.tui.match.modes.own_table import OwnTable
from parlour.tui.match.modes.picture_game import picture_modes
from parlour.tui.match.modes.playing import Playing
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import MatchScreen, Mode


def _seated_modes(seated: Seated, *, hints: bool) -> list[Mode]:
    return [Playing(seated.perform, seated.keep_order), *[Hints(seated.perform)] * hints, seated]


def talking(presence: Presence | None) -> list[Mode]:
    if presence is None:
        return []
    from parlour.tui.match.modes.company import Talking

    return [Talking(presence)]


def own_match(table: Table, presence: Presence | None) -> MatchScreen:
    seated = Seated(table, table.match.people)
    return MatchScreen(
        table.match,
        CutNews(),
        *_seated_modes(seated, hints=True),
        OwnTable(seated),
        *picture_modes(seated),
        *talking(presence),
    )


def screen_for(place: Place, presence: Presence) -> Page:
    from parlour.play.gathering import Gathering
    from parlour.play.shared_table import SharedTable
    from parlour.tui.match.modes.company import Company
    from parlour.tui.screens.gathering import GatheringScreen

    if isinstance(place, Gathering):
        return GatheringScreen(place, presence)
    assert isinstance(place, SharedTable)
    seat = place.owners.get(presence.visitor.login)
    seated = Seated(place, [] if seat is None else [seat], is_shared=True)
    modes = _seated_modes(seated, hints=place.match.people == [seat])
    return MatchScreen(
        place.match,
        HouseRulesNews(),
        *modes,
        Company(seated, place, presence),
        *picture_modes(seated),
        *talking(presence),
    )

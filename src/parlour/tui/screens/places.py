"""Which modes a match screen holds, for each kind of table. Each pile is listed bottom first."""

from typing import TYPE_CHECKING

from parlour.play.account import Account, Presence
from parlour.play.participant import participant_at
from parlour.play.table import Table
from parlour.play.visitor import Place
from parlour.tui.kit.page import Page
from parlour.tui.match.modes.hints import Hints
from parlour.tui.match.modes.introduction import CutNews, HouseRulesNews
from parlour.tui.match.modes.own_table import OwnTable
from parlour.tui.match.modes.playing import Playing
from parlour.tui.match.modes.recap import ComingBack
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.modes.table_offers import TableOffers
from parlour.tui.match.modes.table_status import StatusLines
from parlour.tui.match.screen import MatchScreen, Mode

if TYPE_CHECKING:
    from parlour.play.shared_table import SharedTable


def talking(presence: Presence | None) -> list[Mode]:
    """The modes that go on top of any match screen of someone who is at a venue."""
    if presence is None:
        return []
    from parlour.tui.match.modes.talking import Talking

    return [Talking(presence)]


def picture_modes(seated: Seated) -> list[Mode]:
    """The modes to put over a seat's own. A game that is never played with pictures has none."""
    match = seated.table.match
    if match.game.deck_setting(match.rules) is None:
        return []
    from parlour.tui.match.modes.animating import Animating
    from parlour.tui.match.modes.party import Party
    from parlour.tui.match.modes.picture_game import OwnPictures

    if not seated.seats:
        return [OwnPictures(seated)]
    animating = Animating(seated)
    return [OwnPictures(seated), Party(seated, animating), animating]


def own_match(table: Table, account: Account) -> MatchScreen:
    seated = Seated(participant_at(table, account))
    return MatchScreen(
        table.match,
        CutNews(),
        Playing(seated.perform, seated.keep_order),
        Hints(seated.perform),
        seated,
        StatusLines(seated),
        TableOffers(seated),
        OwnTable(seated),
        *picture_modes(seated),
        ComingBack(seated),
        *talking(account.presence),
    )


def shared_match(table: "SharedTable", account: Account, presence: Presence) -> MatchScreen:
    from parlour.tui.match.modes.talking import WinsTonight

    seated = Seated(participant_at(table, account), is_shared=True)
    is_alone_with_bots = table.match.people == [seated.seat]
    hints = [Hints(seated.perform)] if is_alone_with_bots else []
    return MatchScreen(
        table.match,
        HouseRulesNews(),
        Playing(seated.perform, seated.keep_order),
        *hints,
        seated,
        StatusLines(seated),
        TableOffers(seated),
        WinsTonight(presence),
        *picture_modes(seated),
        ComingBack(seated),
        *talking(presence),
    )


def screen_for(place: Place, account: Account, presence: Presence) -> Page:
    from parlour.play.shared_table import SharedTable

    if isinstance(place, SharedTable):
        return shared_match(place, account, presence)
    from parlour.play.gathering import Gathering
    from parlour.tui.screens.gathering import GatheringScreen

    assert isinstance(place, Gathering)
    return GatheringScreen(place, presence)

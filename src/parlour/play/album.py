"""A child's album: a sticker for each picture that they have paired, worked out from the logs."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from parlour.core.text import person
from parlour.play.account import Account
from parlour.store.preferences.choices import STANDARD_DECK
from parlour.store.preferences.shelf import decks_to_choose, load_deck
from parlour.store.preferences.theme import Deck, Picture
from parlour.store.stickers import Sticker


class Slot(NamedTuple):
    """The place for one sticker."""

    picture: Picture
    is_filled: bool
    is_new: bool
    """Whether it was first paired in the match just played."""


class AlbumSection(NamedTuple):
    """One child's stickers from one deck."""

    name: str
    deck: Deck
    slots: list[Slot]

    @property
    def filled(self) -> int:
        return len([slot for slot in self.slots if slot.is_filled])


def picture_decks() -> list[Deck]:
    """Every deck of pictures that loads. Those that need a child to count come last."""
    names = [name for name in decks_to_choose().titles if name != STANDARD_DECK]
    decks = [deck for deck in map(load_deck, names) if deck]
    return sorted(decks, key=lambda deck: deck.pictures[0].pips > 0)


def read_album(account: Account, names: Iterable[str], latest: str = "") -> list[AlbumSection]:
    """A section for each child and each deck. `latest` is the identity of the match just played."""
    old: dict[str, set[Sticker]] = {}
    new: dict[str, set[Sticker]] = {}
    for saved in account.saves.summaries():
        summary = saved.summary
        for share in summary.shares:
            seat = summary.seats[share.seat]
            is_this_guest = seat.guest is not None and seat.guest == account.guest
            owner = person(account.name if is_this_guest else seat.name)
            found = new if summary.identity == latest else old
            found.setdefault(owner, set()).update(share.stickers)

    decks = picture_decks()
    return [
        AlbumSection(name, deck, _slots(deck, old.get(person(name), ()), new.get(person(name), ())))
        for name in names
        for deck in decks
    ]


def _pictures_paired(deck: Deck, stickers: Collection[Sticker]) -> set[int]:
    """Their places in the deck. A deck of few pictures deals them out to the ranks in play."""
    is_whole = deck.own_pictures == len(deck.pictures)
    return {
        sticker.rank if is_whole else sticker.place_in_pack
        for sticker in stickers
        if sticker.deck == deck.name
    }


def _slots(deck: Deck, old: Collection[Sticker], new: Collection[Sticker]) -> list[Slot]:
    """One for each of the deck's own pictures, and for each borrowed one that has been paired."""
    paired_before = _pictures_paired(deck, old)
    paired = paired_before | _pictures_paired(deck, new)
    return [
        Slot(picture, is_filled=at in paired, is_new=at in paired - paired_before)
        for at, picture in enumerate(deck.pictures)
        if at < deck.own_pictures or at in paired
    ]

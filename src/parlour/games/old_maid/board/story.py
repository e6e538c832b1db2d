"""Old Maid told in pictures: what the stage shows, and the animations for a child's own moments."""

from collections.abc import Iterable, Sequence

from parlour.core.cards import RED_JOKER, Card, card_set, members, rank_of
from parlour.core.text import capitalised, counted
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.moves import OldMaidEvent
from parlour.games.old_maid.rules.pack import known_old_maid, ranks_with_a_pair
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.tui.match.animations import Animation, Cheer, Farewell, Reveal
from parlour.tui.match.childrens_board import Loss, Staging
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.rebus import Cards, Player, Telling
from parlour.tui.paint.scene import Scene

OldMaidScene = Scene[OldMaidView]

_CHEERS = ("Hooray!", "Well done!", "Yes!", "Super!", "Brilliant!")
_MOST_CARDS_ON_STAGE = 4


def faces(scene: OldMaidScene, cards: Iterable[Card]) -> list[Card]:
    """The cards to draw. A deck draws a joker as the Old Maid, so one stands in for her queen."""
    odd = known_old_maid(scene.view.rules, scene.view.put_down) if scene.deck else 0
    return [RED_JOKER if odd == card_set([card]) else card for card in cards]


def loss(scene: OldMaidScene) -> Loss | None:
    """The card that was taken from this seat, if it has not taken one since."""
    for event in reversed(scene.view.history):
        if event.card is None:
            continue
        if event.seat == scene.view.seat:
            return None
        if event.giver == scene.view.seat:
            is_drawn_as_her = event.is_old_maid and scene.deck is not None
            return Loss(RED_JOKER if is_drawn_as_her else event.card, event.seat, is_drawn_as_her)
    return None


def wrong_pair(scene: OldMaidScene, cards: Sequence[Card]) -> Staging:
    shown = faces(scene, cards[:_MOST_CARDS_ON_STAGE])
    return Staging([Cards(shown), Sign.NO], "No, try again", [[Cards(shown[:2]), Sign.NO]])


def picking(scene: OldMaidScene, cursor: int | None) -> Staging:
    view = scene.view
    assert view.seat is not None and view.offering is not None
    fan = Cards([None] * len(view.legal), "fan", cursor)
    caption = f"Pick one of {scene.voice.whose(view.offering)} cards"
    return Staging([Player(view.seat), Sign.LEFT, fan], caption, [[Player(view.seat), fan], [fan]])


def pairing(scene: OldMaidScene, marked: Sequence[Card]) -> Staging:
    """Asks for the partner of the marked card, or of the one just taken."""
    seat = scene.view.seat
    assert seat is not None
    last = scene.view.history[-1]
    sought = list(marked[:_MOST_CARDS_ON_STAGE])
    if not sought and last.seat == seat and last.card is not None:
        sought = [last.card]
    caption = "Find two that match!"
    if not sought:
        return Staging([Player(seat), Sign.YOUR_TURN, Sign.ASK], caption)
    shown = faces(scene, sought)
    return Staging([Player(seat), Cards(shown), Sign.ASK], caption, [[Cards(shown[:2]), Sign.ASK]])


def latest_move(scene: OldMaidScene) -> Staging:
    view = scene.view
    last = view.history[-1]
    if last.pairs:
        caption = _pairs_made(last, scene.voice)
        if last.seat == view.seat:
            caption = _cheer(view, scene.voice)
        player = Player(last.seat)
        pair = Cards(members(last.pairs[-1]))
        return Staging([player, pair, Sign.YES], caption, [[player, pair]])
    if last.giver is None:
        return Staging([Player(view.to_act or 0), Sign.YOUR_TURN])
    return _take(scene, last, last.giver)


def _take(scene: OldMaidScene, event: OldMaidEvent, giver: int) -> Staging:
    view = scene.view
    taker = Player(event.seat)
    card = Cards([None] if event.card is None else faces(scene, [event.card]))
    if event.is_old_maid and giver == view.seat and scene.deck:
        pieces: Telling = [Sign.LAUGH, card, Sign.RIGHT, taker]
        return Staging(pieces, "Bye-bye, Old Maid!", [[Sign.LAUGH, card, taker]])
    if event.is_old_maid and (event.seat == view.seat or view.open_hands):
        return Staging([taker, card, Sign.UH_OH], "Uh-oh!")
    took = f"{scene.voice.who(event.seat)} took a card from {scene.voice.whom(giver)}"
    return Staging([taker, Sign.LEFT, card, Player(giver)], took, [[taker, Sign.LEFT, card]])


def _pairs_made(event: OldMaidEvent, voice: Voice) -> str:
    if len(event.pairs) > 1:
        return capitalised(counted(len(event.pairs), "pair"))
    return f"Two {voice.plural(rank_of(members(event.pairs[0])[0]))}"


def _cheer(view: OldMaidView, voice: Voice) -> str:
    cheer = _CHEERS[len(view.discards()) % len(_CHEERS)]
    return f"★ {_pairs_made(view.history[-1], voice)}! {cheer} ★"


def animations(view: OldMaidView, voice: Voice) -> list[Animation]:
    """The seat's own pair, its own pick, or the loss of one of its cards."""
    event = view.history[-1]
    if event.seat == view.seat and event.pairs and not event.unpaired:
        return [Cheer(members(event.pairs[-1]), _cheer(view, voice))]
    if event.card is None:
        return []
    if event.seat == view.seat:
        return [_reveal(view, event.card, voice)]
    if event.is_old_maid:
        said = f"Bye-bye, Old Maid! She has gone to {voice.whom(event.seat)}. Shh!"
        return [Farewell(RED_JOKER, event.seat, said, is_good_riddance=True)]
    said = f"{voice.who(event.seat)} took {voice.the(event.card)}."
    return [Farewell(event.card, event.seat, said)]


def _reveal(view: OldMaidView, card: Card, voice: Voice) -> Reveal:
    before = "What will it be…?"
    if view.history[-1].is_old_maid:
        return Reveal(RED_JOKER, before, "Uh-oh! It is the Old Maid! Don't tell!", Sign.UH_OH)
    if ranks_with_a_pair(view.hand, view.rules):
        return Reveal(card, before, f"It is {voice.the(card)}, and you have another!", Sign.STAR)
    return Reveal(card, before, f"It is {voice.the(card)}.")

"""The end of a round of Old Maid: the card left over, or the inspection after a misplay."""

from math import ceil

from textual.geometry import Region

from parlour.core.cards import RED_JOKER, by_rank, members
from parlour.core.engine import RoundResult
from parlour.games.old_maid.board.story import OldMaidScene
from parlour.games.old_maid.rules.moves import MISPLAY, old_maid_of
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.match.animations import Reveal
from parlour.tui.match.childrens_board import podium
from parlour.tui.match.finale import Dancer, Finale
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.rebus import Cards, Player, Telling, paint_rebus
from parlour.tui.paint.scores import paint_standings

_VISITS = (
    "She has come to tea with {}, and she has brought cake.",
    "She likes {} best, and has knitted a very long scarf to prove it.",
    "She wants {} to teach her a silly dance.",
    "She has chosen {} to look after her eleven noisy hens.",
    "She says that she hid with {} because it was the cosiest place.",
)
_LAST_CARD = "One card is left over. Who can it be?"
_FOUND = "It is the Old Maid!"
_DISCARD_WIDTH = 11


def _visit(scene: OldMaidScene, loser: int) -> str:
    """Something kind to say of the loser."""
    return _VISITS[len(scene.view.history) % len(_VISITS)].format(scene.voice.whom(loser))


def finale(scene: OldMaidScene) -> Finale | None:
    """The safe players wear crowns, and the loser dances with the Old Maid."""
    result = scene.view.result
    if result is None or result.how == MISPLAY:
        return None
    loser = old_maid_of(result)
    dancers = [Dancer(seat, Sign.CROWN) for seat in scene.seats]
    dancers[loser] = Dancer(loser, Sign.FLOWERS, partner=RED_JOKER, is_star=True)
    story = _visit(scene, loser)
    if scene.view.secret is not None:
        story = f"The secret card was {scene.voice.the(scene.view.secret)}. {story}"
    return Finale(
        headline=f"{scene.voice.does(loser, 'has', 'have')} the Old Maid!",
        story=story,
        dancers=dancers,
        opening=[Reveal(RED_JOKER, _LAST_CARD, _FOUND, Sign.LAUGH, is_brisk=True)],
    )


def paint_summary(canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
    result = scene.view.result
    assert result is not None
    if result.how == MISPLAY:
        _paint_inspection(canvas, area, scene, beats)
    else:
        _paint_last_card(canvas, area, scene, result, is_turned_up=beats > 0)


def _paint_last_card(
    canvas: Canvas, area: Region, scene: OldMaidScene, result: RoundResult, *, is_turned_up: bool
) -> None:
    view = scene.view
    assert view.open_hands is not None
    word_rows = 3 if area.width < 76 else 2
    rows = min((area.height - word_rows - 1) // 2, 12)
    if scene.deck and rows < 5:
        rows = 5
        word_rows = 1
    box = centred(area, area.width - 2, 2 * rows + word_rows + 1)
    top = band(box, box.y, rows)
    under = band(box, box.bottom - rows, rows)
    if not is_turned_up:
        paint_rebus(canvas, top, scene, [Cards([None]), Sign.ASK])
        canvas.centre(box, top.bottom, _LAST_CARD, STRONG)
        return

    loser = old_maid_of(result)
    cards = members(view.open_hands[loser])
    if view.secret is not None:
        cards.append(view.secret)
    if scene.deck:
        cards = [RED_JOKER] if view.secret is None else [*cards, RED_JOKER]
    player = Player(loser)
    paint_rebus(canvas, top, scene, [player, Cards(cards)], [player, Cards(cards[-2:])])
    canvas.centre(box, top.bottom, _FOUND, ACCENT)
    words = band(box, top.bottom + 1, word_rows - 1)
    canvas.paragraph(words, _visit(scene, loser), TEXT, centred=True)
    if not view.winners and len(scene.seats) <= rows:
        paint_standings(canvas, centred(under, 50, len(scene.seats)), scene, view.rules.rounds)
    else:
        paint_rebus(canvas, under, scene, *podium(view.winners or result.winners))


def _paint_inspection(canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
    """Checks the discards one by one, a beat each. The last is the misplay."""
    discards = scene.view.discards()
    checked = discards[: beats + 1]
    tick = "ok" if canvas.look.ascii_only else "✓"
    cross = "NO" if canvas.look.ascii_only else "✗"
    across = (area.width - 2) // _DISCARD_WIDTH
    rows = min(ceil(len(discards) / across), area.height - (10 if scene.deck else 7))
    rows = max(rows, 0)
    stage_rows = min(area.height - rows - 5, 7)
    box = centred(area, area.width - 2, stage_rows + rows + 5)
    canvas.centre(box, box.y, "Let's check every pair.", STRONG)

    left = box.x + (box.width - _DISCARD_WIDTH * min(across, len(discards))) // 2
    scrolled_off = max(ceil(len(checked) / across) - rows, 0) * across
    for at, discard in enumerate(checked[scrolled_off:]):
        x = left + at % across * _DISCARD_WIDTH
        y = box.y + 1 + at // across
        x = paint_chips(canvas, x, y, by_rank(discard.cards), scene.deck, 7)
        is_wrong = discard is discards[-1]
        canvas.write(x + 1, y, cross if is_wrong else tick, BAD if is_wrong else GOOD)

    latest = checked[-1]
    is_good = latest is not discards[-1]
    stage = band(box, box.y + rows + 2, stage_rows)
    sign = Sign.YES if is_good else Sign.NO
    cards = by_rank(latest.cards)
    in_full: Telling = [Player(latest.seat), Cards(cards[:6]), sign]
    paint_rebus(canvas, stage, scene, in_full, [Cards(cards[:2]), sign])
    if is_good:
        praise = f"{tick} {scene.voice.who(latest.seat)} made a good pair."
        canvas.centre(box, stage.bottom + 1, praise, GOOD)
        return
    fault = "This one has no partner." if len(cards) == 1 else "These do not match."
    canvas.centre(box, stage.bottom + 1, f"{cross} Oops! {fault}", BAD)
    canvas.centre(box, stage.bottom + 2, "Never mind. It happens to everyone.", QUIET)

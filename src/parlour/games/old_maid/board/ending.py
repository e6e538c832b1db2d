"""The end of a round of Old Maid: the card left over, or the inspection after a misplay."""

from textual.geometry import Region

from parlour.core.cards import RED_JOKER, by_rank, members
from parlour.games.old_maid.rules.moves import MISPLAY, old_maid_of
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.match.childrens_board import podium
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.rebus import Cards, Player, paint_rebus
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_standings

OldMaidScene = Scene[OldMaidView]
_VISITS = (
    "She has come to tea with {}, and she has brought cake.",
    "She likes {} best, and has knitted a very long scarf to prove it.",
    "She wants {} to teach her a silly dance.",
    "She has chosen {} to look after her eleven noisy hens.",
    "She says that she hid with {} because it was the cosiest place.",
)


def paint_summary(canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
    view, result = scene.view, scene.view.result
    assert result is not None and view.open_hands is not None
    if result.how == MISPLAY:
        _paint_inspection(canvas, area, scene, beats)
        return
    loser = old_maid_of(result)
    last, secret = members(view.open_hands[loser]), [] if view.secret is None else [view.secret]
    words = 2 + (area.width < 76)
    rows = min((area.height - words - 1) // 2, 12)
    box = centred(area, area.width - 2, 2 * rows + words + 1)
    top, under = band(box, box.y, rows), band(box, box.bottom - rows, rows)
    if not beats:
        paint_rebus(canvas, top, scene, [Cards([None]), Sign.ASK])
        canvas.centre(box, top.bottom, "One card is left over. Who can it be?", STRONG)
        return
    unmasked = [*last * bool(secret), *secret, RED_JOKER] if scene.deck else last + secret
    paint_rebus(canvas, top, scene, [Player(loser), Cards(unmasked)])
    visit = _VISITS[len(view.history) % len(_VISITS)].format(scene.voice.whom(loser))
    canvas.centre(box, top.bottom, "It is the Old Maid!", ACCENT)
    canvas.paragraph(band(box, top.bottom + 1, words - 1), visit, TEXT, centred=True)
    if not view.winners and len(scene.seats) <= rows:
        paint_standings(canvas, centred(under, 50, len(scene.seats)), scene, view.rules.rounds)
    else:
        paint_rebus(canvas, under, scene, podium(view.winners or result.winners))


def _paint_inspection(canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
    discards = scene.view.discards()
    checked = discards[: beats + 1]
    tick, cross = ("ok", "NO") if canvas.look.ascii_only else ("✓", "✗")
    across = (area.width - 2) // 11
    rows = -(-len(discards) // across)
    rows = min(rows, area.height - 7)
    height = min(area.height - rows - 5, 7)
    box = centred(area, area.width - 2, height + rows + 5)
    canvas.centre(box, box.y, "Let's check every pair.", STRONG)
    left = box.x + (box.width - 11 * min(across, len(discards))) // 2
    first = max(-(-len(checked) // across) - rows, 0) * across
    for at, (_, cards) in enumerate(checked[first:]):
        x, y, wrong = (
            left + at % across * 11,
            box.y + 1 + at // across,
            first + at == len(discards) - 1,
        )
        x = paint_chips(canvas, x, y, by_rank(cards), scene.deck, 7)
        canvas.write(x + 1, y, cross if wrong else tick, BAD if wrong else GOOD)
    seat, cards = checked[-1]
    stage = band(box, box.y + rows + 2, height)
    is_good = len(checked) < len(discards)
    paint_rebus(
        canvas,
        stage,
        scene,
        [Player(seat), Cards(by_rank(cards)[:6]), Sign.YES if is_good else Sign.NO],
    )
    if is_good:
        canvas.centre(
            box, stage.bottom + 1, f"{tick} {scene.voice.who(seat)} made a good pair.", GOOD
        )
        return
    fault = "This one has no partner." if cards.bit_count() == 1 else "These do not match."
    canvas.centre(box, stage.bottom + 1, f"{cross} Oops! {fault}", BAD)
    canvas.centre(box, stage.bottom + 2, "Never mind. It happens to everyone.", QUIET)

"""The end of a round of Old Maid: the odd queen, or the inspection after a misplay."""

from textual.geometry import Region

from parlour.core.cards import by_rank, members
from parlour.games.old_maid.board.pages import OldMaidScene, paint_stars
from parlour.games.old_maid.rules.moves import MISPLAY, old_maid_of
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred
from parlour.tui.paint.cards import largest, paint_card, paint_chips, paint_picture
from parlour.tui.paint.fan import paint_fan, spread
from parlour.tui.paint.scores import paint_standings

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
    standings = len(scene.seats) if view.rules.rounds > 1 and area.height >= len(scene.seats) + 9 else 0
    size = largest(area.height - standings - 5)
    box = centred(area, area.width - 4, size.height + 4 + standings + bool(standings))
    card = Region(box.x + (box.width - size.width) // 2, box.y, *size)
    if scene.deck and beats:
        paint_picture(canvas, card, scene.deck.old_maid)
    else:
        paint_card(canvas, card, members(view.open_hands[loser])[0], scene.deck)
    if not beats:
        canvas.centre(box, card.bottom + 1, "One card is left over. Who can it be?", STRONG)
        return
    paint_stars(canvas, card)
    visit = _VISITS[len(view.history) % len(_VISITS)].format(scene.voice.whom(loser))
    canvas.centre(box, card.bottom + 1, "It is the Old Maid!", ACCENT)
    canvas.paragraph(band(box, card.bottom + 2, 2), visit, TEXT, centred=True)
    if standings:
        paint_standings(canvas, centred(band(box, card.bottom + 5, standings), 50, standings), scene, view.rules.rounds)


def _paint_inspection(canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
    discards = scene.view.discards()
    checked = discards[: beats + 1]
    tick, cross = ("ok", "NO") if canvas.look.ascii_only else ("✓", "✗")
    across = (area.width - 2) // 11
    rows = -(-len(discards) // across)
    height = largest(min(area.height - rows - 5, 7)).height
    box = centred(area, area.width - 2, height + rows + 5)
    canvas.centre(box, box.y, "Let's check every pair.", STRONG)
    left = box.x + (box.width - 11 * min(across, len(discards))) // 2
    for at, (_, cards) in enumerate(checked):
        x, y, wrong = left + at % across * 11, box.y + 1 + at // across, at == len(discards) - 1
        x = paint_chips(canvas, x, y, by_rank(cards), scene.deck, 7)
        canvas.write(x + 1, y, cross if wrong else tick, BAD if wrong else GOOD)
    seat, cards = checked[-1]
    stage = band(box, box.y + rows + 2, height)
    paint_fan(canvas, spread(stage, [cards.bit_count()]), by_rank(cards), scene.deck)
    if len(checked) < len(discards):
        canvas.centre(box, stage.bottom + 1, f"{tick} {scene.voice.who(seat)} made a good pair.", GOOD)
        return
    fault = "This one has no partner." if cards.bit_count() == 1 else "These do not match."
    canvas.centre(box, stage.bottom + 1, f"{cross} Oops! {fault}", BAD)
    canvas.centre(box, stage.bottom + 2, "Never mind. It happens to everyone.", QUIET)

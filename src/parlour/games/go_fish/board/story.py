"""Go Fish told in pictures: what the stage shows, a child's own moments, and the round's end."""

from textual.geometry import Region

from parlour.core.cards import Card, members
from parlour.core.text import counted, listed, signed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.moves import Book, GoFishEvent
from parlour.games.go_fish.rules.narration import book_word
from parlour.games.go_fish.rules.view import GoFishView
from parlour.tui.look import ACCENT, STRONG
from parlour.tui.match.animations import Animation, Asking, Cheer, Farewell, Reveal
from parlour.tui.match.childrens_board import Staging, podium
from parlour.tui.match.finale import Dancer, Finale
from parlour.tui.paint.canvas import Canvas, band, centred, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.emblems import Sign, paint_badge
from parlour.tui.paint.rebus import RANK, Cards, Player, Telling, paint_rebus
from parlour.tui.paint.scene import Scene

GoFishScene = Scene[GoFishView]

_LUCKY = "A lucky catch! Go again."


def collected(view: GoFishView, seat: int) -> list[Card]:
    """One card of each of the seat's books."""
    return [members(book.cards)[0] for book in view.books_of(seat)]


def _cheer(view: GoFishView, book: Book, voice: Voice) -> str:
    return f"★ A {book_word(view.rules)} of {voice.plural(book.rank)}! ★"


def _question(ask: Ask, voice: Voice) -> str:
    return f"Any {voice.plural(ask.rank)}, {voice.names[ask.of]}?"


def fishing(view: GoFishView, cursor: int | None) -> Staging:
    """The pond, after whoever has just said no."""
    assert view.seat is not None
    pond = Cards([None], "pond", cursor)
    alone: Telling = [Player(view.seat), Sign.FISH, pond]
    last = view.history[-1].action
    if isinstance(last, Ask) and view.asked is not None:
        pieces: Telling = [Player(last.of), Sign.NO, Sign.FISH, pond]
        return Staging(pieces, "Go fish!", [alone])
    return Staging(alone, "Go fish!")


def whom_to_ask(view: GoFishView, card: Card, pointed_at: int) -> Staging:
    players = [Player(seat, is_pointed_at=seat == pointed_at) for seat in view.askable]
    wanted = Cards([card])
    return Staging([wanted, Sign.ASK, *players], "Who has one?", [[wanted, *players], players])


def latest_move(scene: GoFishScene) -> Staging:
    event = scene.view.history[-1]
    if isinstance(event.action, Ask):
        return _asked(scene, event, event.action)
    player = Player(event.seat)
    if event.books:
        book = Cards(members(event.books[0].cards))
        cheer = _cheer(scene.view, event.books[0], scene.voice)
        shorter: list[Telling] = [[player, book], [player, Cards(book.cards[:2])]]
        return Staging([player, Sign.FISH, book, Sign.STAR], cheer, shorter)
    fished: Telling = [player, Sign.FISH, Cards([event.card])]
    return Staging([*fished, Sign.YES], _LUCKY, [fished]) if event.is_catch else Staging(fished)


def _asked(scene: GoFishScene, event: GoFishEvent, ask: Ask) -> Staging:
    asker = Player(event.seat)
    asked = Player(ask.of)
    question = _question(ask, scene.voice)
    if not event.got:
        wanted = Cards([ask.rank], RANK)
        pieces: Telling = [asker, wanted, Sign.ASK, asked, Sign.NO]
        return Staging(pieces, f"{question} No!", [[asker, wanted, Sign.NO]])
    got = Cards(members(event.got))
    caption = f"{question} Yes!"
    if event.books:
        caption = _cheer(scene.view, event.books[0], scene.voice)
        if event.seat == scene.view.seat:
            book = Cards(members(event.books[0].cards))
            return Staging([asker, book, Sign.YES], caption, [[asker, Cards(book.cards[:2])]])
    one = Cards(got.cards[:1])
    shorter: list[Telling] = [[asker, Sign.LEFT, one, asked], [asker, Sign.LEFT, one]]
    return Staging([asker, Sign.LEFT, got, asked, Sign.YES], caption, shorter)


def animations(view: GoFishView, voice: Voice) -> list[Animation]:
    """The seat's own question, catch and books, or the loss of some of its cards."""
    event = view.history[-1]
    action = event.action
    shown: list[Animation] = []
    if isinstance(action, Ask) and event.seat == view.seat:
        question = _question(action, voice)
        no = "No!" if event.asked is None else "No! Go fish!"
        answer = f"{question} {'Yes!' if event.got else no}"
        shown.append(Asking(action.rank, action.of, question, answer, is_yes=bool(event.got)))
    elif isinstance(action, Ask) and action.of == view.seat and event.got:
        said = f"{voice.who(event.seat)} asked for your {voice.plural(action.rank)}."
        shown.append(Farewell(members(event.got)[0], event.seat, said))
    elif isinstance(action, Fish) and event.seat == view.seat and event.card is not None:
        after = _LUCKY if event.is_catch else f"You caught {voice.the(event.card)}."
        greeting = Sign.STAR if event.is_catch or event.books else None
        shown.append(Reveal(event.card, "What is on the hook…?", after, greeting, is_brisk=True))
    for book in event.books:
        if book.seat == view.seat:
            shown.append(Cheer(members(book.cards), _cheer(view, book, voice)))
    return shown


def finale(scene: GoFishScene) -> Finale | None:
    """Whoever collected the most wears a crown, and everyone else a top hat."""
    result = scene.view.result
    if result is None:
        return None
    dancers = [Dancer(seat, Sign.TOP_HAT) for seat in scene.seats]
    for seat in result.winners:
        dancers[seat] = Dancer(seat, Sign.CROWN, is_star=True)
    word = book_word(scene.view.rules)
    tallies = {seat: counted(result.points[seat], word) for seat in scene.seats}
    headline = "Well fished, everyone!"
    if len(result.winners) == 1:
        headline = f"{scene.voice.who(result.winners[0])} caught the most!"
    catches = listed(f"{scene.voice.whom(seat)} {result.points[seat]}" for seat in scene.seats)
    return Finale(headline, f"What a lot of {word}s: {catches}.", dancers, tallies=tallies)


def paint_summary(canvas: Canvas, area: Region, scene: GoFishScene) -> None:
    """The winners, over a line for each player's books."""
    view = scene.view
    result = view.result
    assert result is not None
    players = len(scene.seats)
    podium_rows = min(area.height - players - 1, 12)
    box = centred(area, area.width - 2, podium_rows + players + 1)
    winners = view.winners or result.winners
    if winners and (podium_rows >= 5 or scene.deck is None):
        paint_rebus(canvas, band(box, box.y, podium_rows), scene, *podium(winners))
    longest_name = max(width_of(scene.voice.who(seat)) for seat in scene.seats)
    name_width = min(longest_name, box.width // 5)
    left = centred(box, name_width + 18 + 4 * max(result.points), box.height).x
    for y, seat in enumerate(scene.seats, box.bottom - players):
        x = paint_badge(canvas, left, y, scene.emblem(seat))
        canvas.write(x + 1, y, scene.voice.who(seat), STRONG, name_width)
        points = f"{signed(result.points[seat]):>3}"
        if view.round > 1:
            points += f" = {view.scores[seat]:<3}"
        x = canvas.write(left + name_width + 4, y, f"{points} ", ACCENT)
        paint_chips(canvas, x, y, collected(view, seat), scene.deck, box.right - x)

"""What the match screen shows and answers to, as named parts that its modes fill in."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from textual.geometry import Region

from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.look import QUIET, Ink
from parlour.tui.paint.canvas import Canvas, Spot

Painter = Callable[[Canvas, Region], None]
Handler = Callable[[], object]

USUAL_STRIP_ROWS = 2


class Line(NamedTuple):
    text: str
    ink: Ink = QUIET


BLANK = Line("")


@dataclass
class MatchMenu:
    """What Esc opens. A screen that has no way to leave in its menu has no menu: Esc goes back."""

    footnote: str = ""
    """Shown with the offers, to say when one that is missing will be there."""
    answers: list[Offer] = field(default_factory=list)
    """Replies to a question that somebody has asked."""
    table: list[Offer] = field(default_factory=list)
    talk: list[Offer] = field(default_factory=list)
    settings: Offer | None = None
    leave: Offer | None = None
    quit: Offer | None = None

    def offers(self) -> list[Offer]:
        if self.leave is None:
            return []
        always = [offer for offer in (self.settings, self.leave, self.quit) if offer]
        return [*self.answers, *self.table, *self.talk, *always]


@dataclass
class Endings:
    """The buttons that are shown once the match is over."""

    play_again: list[Offer] = field(default_factory=list)
    look_back: list[Offer] = field(default_factory=list)
    leave: list[Offer] = field(default_factory=list)

    def offers(self) -> list[Offer]:
        return [*self.play_again, *self.look_back, *self.leave]


@dataclass
class Description:
    """One frame of the match screen, from top to bottom."""

    status: str = ""
    """A word or two at the right of the title bar."""
    aside: Line | None = None
    """Something from outside the game, which takes the place of the title bar."""
    body: Painter | None = None
    """Paints in place of the table, the hand or the scores."""
    overlays: list[Painter] = field(default_factory=list)
    """Paint last of all, and are given the area of the body."""
    news: Line = BLANK
    """What has just happened."""
    prompt: Line = BLANK
    """What to do next. It is shown under the news, and a refusal takes its place."""
    strip: Painter | None = None
    """Paints in place of the news and the prompt."""
    strip_rows: int = USUAL_STRIP_ROWS
    keys: dict[str, str] = field(default_factory=dict)
    """A label for each command on the bottom line. The first are dropped if room is short."""
    is_my_turn: bool = False
    """Whether a live table is waiting for this person, for a browser tab's title."""
    spoken_first: list[str] = field(default_factory=list)
    """What a screen reader should say before the news, such as the words in an overlay."""

    menu: MatchMenu = field(default_factory=MatchMenu)
    endings: Endings = field(default_factory=Endings)
    stories: list[Chapter] = field(default_factory=list)
    """More chapters for History. A very large window shows them beside the table."""
    help: list[Chapter] = field(default_factory=list)
    """Chapters for Help, which come before the keys and the rules."""

    def stress_news(self, ink: Ink) -> None:
        """Shows the same news in another ink."""
        self.news = Line(self.news.text, ink)


@dataclass
class Controls:
    """What the keys and the mouse do. Any handler may raise a Refusal to have it shown."""

    commands: dict[str, Handler] = field(default_factory=dict)
    """By their ids in the key catalogue. Help and the palette list exactly these."""
    taps: dict[str, Callable[[Spot], object]] = field(default_factory=dict)
    """By the kind of spot that was tapped."""
    other_taps: Callable[[Spot], object] | None = None
    drag: Callable[[Spot, Spot], object] | None = None

    def keep_only(self, commands: Iterable[str]) -> None:
        """Drops every command but these."""
        kept = set(commands)
        self.commands = {name: do for name, do in self.commands.items() if name in kept}

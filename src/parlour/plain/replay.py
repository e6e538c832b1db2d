"""Stepping through a match by typed commands."""

from collections.abc import Mapping

from parlour.core.cards import DECK, JOKERS, card_set
from parlour.core.engine import AnyView
from parlour.core.errors import ParlourError, Refusal, unknown
from parlour.core.findings import Judgement, marked
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.core.text import person
from parlour.core.voice import Voice
from parlour.plain.coaching import report, whole_choice
from parlour.plain.console import (
    Console,
    Leave,
    explained,
    not_understood,
    split_command,
    whole_number,
)
from parlour.plain.dialect import spoken
from parlour.plain.lesson import take_lessons
from parlour.plain.position import house_rules, look_up, position, the_cut
from parlour.plain.transcript import introduction, length, step_told
from parlour.plain.typed_cards import one_card
from parlour.play import moments
from parlour.play.account import Account
from parlour.play.bookmarks import Bookmarks
from parlour.play.card_trail import trail_of
from parlour.play.coaching import play_outs_for, seats_in_review
from parlour.play.lessons import lesson_of
from parlour.play.moments import Moment
from parlour.play.playhead import BRANCH_WARNING, LOOK_WARNING, Hands, Playhead, Viewpoint
from parlour.play.seating import branch, reseated, same_deals

_COMMANDS = {
    "next, or Enter": "the next action",
    "back": "the action before",
    "turn": "the rest of this turn, or the next",
    "round": "go to the next round, or as in round 7 to any",
    "step NUMBER": "go to any action",
    "start": "go to the start",
    "end": "go to the end",
    "all": "tell everything from here to the end",
    "moments": "list the moments worth a look, or one kind, as in moments bookmark",
    "moment NUMBER": "go to one of those",
    "follow CARD": "every move of one card in this round, as in follow 7h",
    "bookmark COMMENT": "bookmark this step; the comment may be left out",
    "unmark": "remove this step's bookmark",
    "table": "the position",
    "scores": "the totals",
    "view all, view none, or view NAME": "whose cards are shown",
    "review": "the marked moves, the loss in each round, and habits",
    "mistake, or m": "go to the next marked move, and hear its options",
    "worst": "the same for the worst",
    "play NAME": "play on from here in that seat, as a new match",
    "same NAME": "play the same deals again in that seat, as a new match",
    "rules": "the rules in force",
    "done": "stop watching",
}
_HANDS = {"all": Hands.ALL, "none": Hands.NONE}


class Replay:
    def __init__(self, console: Console, head: Playhead, account: Account) -> None:
        self._console = console
        self._head = head
        self._match = head.match
        self._account = account
        self._bookmarks = Bookmarks(account.saves, head.match)
        self._listed: list[Moment] = []
        """The moments as they were last numbered for the viewer."""

    @property
    def _seat(self) -> int | None:
        viewpoint = self._head.viewpoint
        return viewpoint if isinstance(viewpoint, int) else None

    @property
    def _shows_all_hands(self) -> bool:
        return self._head.viewpoint is Hands.ALL

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._seat)

    @property
    def _view(self) -> AnyView:
        return self._match.view(self._seat, self._head.step, all_hands=self._shows_all_hands)

    async def watch(self, first_command: str | None = None) -> Match | None:
        """Returns the new match, if the viewer wants to play one. Raises Leave.

        A `first_command` is obeyed as if it had been typed. A lesson's log is taught.
        """
        if lesson := lesson_of(self._match):
            return await take_lessons(self._console, self._account, lesson)
        self._introduce()
        line = first_command or await self._ask_for_the_first_command()
        while True:
            verb, rest = split_command(line)
            if verb == "done":
                return None
            try:
                if verb == "play":
                    return await self._branch(rest)
                if verb == "same":
                    return await self._same_deals(rest)
                await self._obey(verb, rest)
            except ParlourError as error:
                self._console.refuse(ParlourError(self._account.explain(error)))
            line = await self._console.ask(f"{self._head.step}>")

    async def _ask_for_the_first_command(self) -> str:
        try:
            return await self._console.ask("0>")
        except Leave:
            # With nothing at all on standard input, the reader is a pipe that wants the story.
            if self._console.has_ended and not self._console.is_terminal:
                await self._tell_until(self._match.step)
            raise

    def _introduce(self) -> None:
        match = self._match
        say = self._console.say
        say(introduction(match), house_rules(match.rules, len(match.header.seats)))
        say(f"{length(match)}. Press Enter for each, or type help.")
        is_own_shared_seat = self._seat is not None and match.header.seats[self._seat].guest
        if not match.is_over and not is_own_shared_seat:
            say("This match is unfinished, so its hands stay hidden until you type view.")
            self._head.look_from(Hands.NONE)
        if self._bookmarks.problem:
            self._console.warn(self._bookmarks.problem)
        say(*the_cut(match, self._voice))

    async def _obey(self, verb: str, rest: str) -> None:
        match = self._match
        head = self._head
        say = self._console.say
        match verb:
            case "" | "next" | "n":
                await self._tell_until(head.step + 1)
            case "back" | "b":
                self._go_to(max(head.step - 1, 0))
            case "turn" | "t":
                await self._tell_until(head.turn_end(1))
            case "round" | "r" if not rest:
                self._go_to(head.round_start(1))
            case "round" | "r":
                number = _number_in(rest, range(1, len(match.deals) + 1), "round")
                self._go_to(match.deals[number - 1])
            case "step":
                self._go_to(_number_in(rest, range(match.step + 1), "step"))
            case "start":
                self._go_to(0)
            case "end":
                self._go_to(match.step)
            case "all":
                await self._tell_until(match.step)
            case "moment" | "moments" if whole_number(rest) is not None:
                await self._go_to_moment(rest)
            case "moment" | "moments":
                await self._list_moments(rest)
            case "follow":
                self._follow(rest)
            case "bookmark":
                await self._account.run_blocking(lambda: self._bookmarks.put(head.step, rest))
                say(f"Step {head.step} is bookmarked.")
            case "unmark":
                await self._remove_bookmark()
            case "view" | "v":
                await self._look_as(rest)
                say(*position(match.game, self._view, self._voice))
            case "review":
                seats = await self._review()
                reviews = [head.reviews[number] for number in head.rounds_to_review]
                say(*report(match, reviews, seats, self._voice))
            case "mistake" | "m":
                await self._tell_mistake(self._next_among(await self._marked_moves()))
            case "worst":
                await self._tell_mistake((await self._marked_moves())[0])
            case "help" | "?":
                say(*explained(_COMMANDS))
            case _:
                answer = look_up(verb, match, self._view, self._voice)
                say(*answer or [not_understood(verb, _COMMANDS)])

    # Moving about

    async def _tell_until(self, last: int) -> None:
        if self._head.step == self._match.step:
            self._console.say(f"{self._head.why_no_further} Type start, back or done.")
        for step in range(self._head.step + 1, min(last, self._match.step) + 1):
            self._go_to(step)
            await self._console.breathe()

    def _go_to(self, step: int) -> None:
        say = self._console.say
        if step != self._head.step:
            self._console.note_progress()
        self._head.go_to(step)
        if step == 0:
            say("This is the start, before the first deal.")
        else:
            say(*step_told(self._match, step, self._voice, all_hands=self._shows_all_hands))
        comment = self._bookmarks.comments.get(step)
        if comment is not None:
            say(f"Bookmark: {comment}" if comment else "This step is bookmarked.")

    # Moments, trails and bookmarks

    async def _moments(self) -> list[Moment]:
        await self._review_what_is_left()
        return moments.moments_of(self._head, self._voice, self._bookmarks.comments)

    async def _list_moments(self, typed_kind: str) -> None:
        found = await self._moments()
        if not found:
            raise Refusal("There are no moments yet. The end of each round is one.")
        kinds = {kind.lower(): kind for kind in moments.kinds_among(found)}
        kind = _kind_named(typed_kind, kinds) if typed_kind else None
        self._listed = moments.of_kind(found, kind)
        for number, moment in enumerate(self._listed, 1):
            heading = f"{moment.when}, {moment.kind.lower()}"
            self._console.say(f"{number}. {heading}: {moment.text}")
            await self._console.breathe()
        self._console.say("Type moment and a number to go to one.")

    async def _go_to_moment(self, typed: str) -> None:
        if not self._listed:
            self._listed = moments.of_kind(await self._moments(), None)
        moment = self._listed[_number_in(typed, range(1, len(self._listed) + 1), "moment") - 1]
        if moment.move is None:
            self._go_to(moment.step)
        else:
            await self._tell_mistake(moment.move)

    def _follow(self, typed: str) -> None:
        if self._head.step == 0:
            raise Refusal("The cards have not been dealt yet. Go to a round first.")
        card = one_card(typed, card_set(DECK + JOKERS))
        the_card = f"The {self._voice.card(card)}"
        number = self._match.states[self._head.step].round
        trail = trail_of(self._head, card, self._voice)
        if not trail:
            raise Refusal(f"{the_card} is not seen in round {number}.")
        self._console.say(f"{the_card} in round {number}:")
        self._console.say(*(f"Step {sighting.step}. {sighting.text}" for sighting in trail))
        self._console.say("Type step and a number to go to one.")

    async def _remove_bookmark(self) -> None:
        step = self._head.step
        if step not in self._bookmarks.comments:
            raise Refusal("This step has no bookmark.")
        await self._account.run_blocking(lambda: self._bookmarks.remove(step))
        self._console.say("The bookmark is removed.")

    # The review

    async def _review_what_is_left(self) -> None:
        for number in moments.rounds_left_to_review(self._head):
            await moments.review_a_round(self._account, self._head, number)

    async def _review(self) -> list[int]:
        """Reviews the match, and returns the seats whose moves may be spoken of."""
        seats = seats_in_review(self._head)
        await self._review_what_is_left()
        return seats

    async def _marked_moves(self) -> list[Judgement]:
        """Worst first. Raises a Refusal if there are none."""
        seats = await self._review()
        moves = marked(self._head.reviews.values(), seats)
        if not moves:
            raise Refusal("The review found no mistakes by the players in view.")
        return moves

    def _next_among(self, moves: list[Judgement]) -> Judgement:
        """The first after this step, or else the first of all."""
        later = [move for move in moves if move.start > self._head.step]
        return min(later or moves, key=lambda move: move.start)

    async def _tell_mistake(self, move: Judgement) -> None:
        played_out = await play_outs_for(self._account, move)
        self._console.note_progress()
        self._head.go_to(move.start)
        self._console.say(*whole_choice(self._match, move, self._voice, played_out))

    # Whose cards are shown, and playing on

    async def _look_as(self, whom: str) -> None:
        viewpoint: Viewpoint = _HANDS.get(whom.lower()) or self._seat_named(whom, *_HANDS)
        if self._head.needs_a_look(viewpoint):
            await self._ask_to_look(LOOK_WARNING)
        self._head.look_from(viewpoint)

    async def _ask_to_look(self, warning: str) -> None:
        if await self._console.choose(warning, {"no": "leave it", "yes": "go ahead"}) == "no":
            raise Refusal("The cards stay hidden.")
        self._head.look()

    def _seat_named(self, name: str, *other_words: str) -> int:
        """The seat with that name or number. `other_words` are also listed if there is none."""
        names = self._match.header.names
        for seat, known in enumerate(names):
            if person(name) in (person(known), str(seat + 1)):
                return seat
        raise ParlourError(unknown("player", name, [*names, *other_words]))

    async def _branch(self, name: str) -> Match:
        match = self._match
        head = self._head
        if match.states[head.step].phase == "over":
            raise ParlourError("the match is over here, so go back first")
        seats = await self._choose_seats(name, head.seats_to_play_from())
        return branch(match, head.step, seats)

    async def _same_deals(self, name: str) -> Match:
        allowed = self._head.seats_to_play_from(same_deals=True)
        seats = await self._choose_seats(name.removeprefix("deals").strip(), allowed)
        return same_deals(self._match, seats)

    async def _choose_seats(self, name: str, allowed: list[int | None]) -> list[Seat]:
        """The seats of a new match, with the viewer in the named one or else the likeliest."""
        head = self._head
        usual = self._seat if self._seat in allowed else allowed[0]
        seat = self._seat_named(name) if name else usual
        if seat not in allowed:
            raise Refusal(
                "That would show other people's cards. "
                "Type play alone, to keep everyone in their seat."
            )
        if head.may_look and not head.has_looked:
            await self._ask_to_look(BRANCH_WARNING)
        return reseated(self._match.header, seat, self._account.name)


def _kind_named(typed: str, kinds: Mapping[str, str]) -> str:
    """The kind of moment whose name holds the word, which may be in the plural."""
    word = typed.lower().removesuffix("s")
    for name, kind in kinds.items():
        if word in name:
            return kind
    raise ParlourError(unknown("kind of moment", typed, kinds))


def _number_in(text: str, allowed: range, noun: str) -> int:
    if not allowed:
        raise ParlourError(f"there is no {noun}")
    number = whole_number(text)
    if number is None or number not in allowed:
        raise ParlourError(f"choose a {noun} from {allowed.start} to {allowed[-1]}")
    return number

"""Shows the status of a live table: whom it waits for, who is away, and what went wrong."""

from parlour.play.offers import OfferKind
from parlour.play.status import NoticeKind, Situation, TableStatus, Tone
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG
from parlour.tui.match.description import BLANK, USUAL_STRIP_ROWS, Description, Line
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import Mode
from parlour.tui.paint.canvas import wrapped

_INKS = {Tone.PLAIN: STRONG, Tone.CALLING: ACCENT, Tone.BAD: BAD}


class StatusLines(Mode):
    def __init__(self, seated: Seated) -> None:
        self._seated = seated

    def describe(self, parts: Description) -> None:
        status = self._seated.status
        parts.is_my_turn = status.situation in (Situation.MY_MOVE, Situation.ROUND_OVER)
        parts.status = "not saved" if status.situation is Situation.NOT_SAVED else "saved"
        if self._seated.is_shared and self._seated.seat is None:
            parts.status = "watching"
        # Questions and bells reach every screen of a guest, so `Talking` shows those.
        for notice in reversed(status.notices):
            if notice.kind in (NoticeKind.PENDING, NoticeKind.NOT_SAVED):
                parts.aside = Line(notice.sentence, _INKS[notice.tone])
        self._describe_prompt(parts, status)

    def _describe_prompt(self, parts: Description, status: TableStatus) -> None:
        match status.situation:
            case Situation.ROUND_OVER if status.suggestion is None:
                key = self.screen.keymap.shown
                how = f"Press {key('agree')} to finish here, or {key('back')} to say no."
                parts.prompt = Line(how, ACCENT)
                parts.keys.pop("confirm", None)
            case Situation.MY_MOVE | Situation.ROUND_OVER | Situation.OVER:
                pass  # The board or the summary says what to do.
            case Situation.WAITING | Situation.BOT_MOVING:
                if not parts.prompt.text:
                    parts.prompt = Line(status.sentence)
            case _:
                parts.prompt = Line(self._words(status), _INKS[status.tone])
                parts.stress_news(QUIET)
                if status.tone is Tone.BAD:
                    parts.news = BLANK

    def _words(self, status: TableStatus) -> str:
        """The status, and its suggestion if that fits. The key is on the bottom line anyway."""
        words = f"{status.sentence} {status.advice}".strip()
        with_suggestion = f"{words} {self._suggestion(status)}".strip()
        rows = wrapped(with_suggestion, self.screen.size.width - 2)
        return with_suggestion if len(rows) <= USUAL_STRIP_ROWS else words

    def _suggestion(self, status: TableStatus) -> str:
        """The key for what the status suggests, as a sentence."""
        if self.screen.parlour.is_locked:
            return ""
        key = self.screen.keymap.shown
        match status.suggestion:
            case OfferKind.STAND_IN:
                press = "Or press" if status.advice else "Press"
                return f"{press} {key('confirm')} for a stand-in."
            case OfferKind.NUDGE:
                return f"Press {key('nudge')} to ring."
            case OfferKind.NEXT_MATCH:
                return f"Press {key('next_match')} for your next match."
            case OfferKind.TAKE_SEAT_BACK:
                return "Press any key to take your seat back."
            case _:
                return ""

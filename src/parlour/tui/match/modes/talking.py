"""What reaches a guest at any match screen: the talk, the bell, and questions from the others."""

import time
from functools import partial

from parlour.core.errors import Refusal
from parlour.play.account import Presence
from parlour.play.questions import notices_for, question_for
from parlour.play.standings import tally
from parlour.play.status import NoticeKind
from parlour.store.talk import Said
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.page import Page
from parlour.tui.kit.talk_log import TalkLog
from parlour.tui.look import ACCENT, GOOD
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.screen import Mode
from parlour.tui.paint.canvas import Spot

_SECONDS_ON_SHOW = 12


class Talking(Mode):
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._opened_at = time.time()
        self._timed: Said | None = None
        """The remark that a timer has been set to take off the screen."""

    @property
    def _log(self) -> TalkLog:
        return TalkLog(self.screen.parlour, self._presence)

    def follow(self) -> None:
        self.screen.parlour.follow_messages()
        top = self.screen.app.screen
        if isinstance(top, Page) and top is not self.screen:
            top.call_later(top.venue_changed)

    def _remark_on_show(self) -> Said | None:
        heard = self._log.heard()
        if heard and heard[-1].at >= self._opened_at and heard[-1].age < _SECONDS_ON_SHOW:
            return heard[-1]
        return None

    def intercept(self, key: str) -> bool:
        """Counts a remark as read if a key is pressed while it shows, and no other is unread."""
        said = self._remark_on_show()
        aside = self.screen.painted.aside
        if aside and aside.text == str(said) and self._log.unread() == [said]:
            self._log.mark_read()
        return False

    def bind(self, controls: Controls) -> None:
        controls.commands["talk"] = self.screen.do_talk
        controls.commands["cheer"] = self.screen.do_cheer
        controls.commands["agree"] = self._agree
        controls.taps["aside"] = self._tap_aside

    def _agree(self) -> None:
        question = question_for(self._presence)
        if question is None:
            raise Refusal("Nobody is waiting for your answer.")
        question.agree()
        self.screen.parlour.show_place()

    def _tap_aside(self, spot: Spot) -> None:
        """A tap on a question shows its answers, and one on a remark shows all of the talk."""
        parlour = self.screen.parlour
        if question := question_for(self._presence):
            answers = [Offer(question.yes, self._agree), Offer(question.no, question.decline)]
            parlour.ask("Yes or no?", question.sentence, answers, self._is_still_asked)
        else:
            parlour.read_talk()

    def _is_still_asked(self) -> bool:
        return question_for(self._presence) is not None

    def describe(self, parts: Description) -> None:
        parlour = self.screen.parlour
        parts.aside = parts.aside or self._remark()
        parts.stories.append(self._log.chapter())
        is_on = parlour.profile.settings.chat
        toggle = partial(parlour.change_settings, chat=not is_on)
        parts.menu.talk += [
            Offer("Say something", parlour.open_talk, leads_to_typing=True),
            Offer("Mute the talk" if is_on else "Hear the talk again", toggle),
        ]
        unread = self._log.unread()
        if unread and unread != [self._remark_on_show()]:
            parts.keys.pop("talk", None)  # So that it goes last, where it is not dropped.
            parts.keys["talk"] = f"talk ●{len(unread)}"
        self._describe_notice(parts)

    def _describe_notice(self, parts: Description) -> None:
        """Shows the most urgent notice, in place of any remark."""
        notice = next(iter(notices_for(self._presence)), None)
        if notice is None:
            return
        parts.aside = Line(notice.sentence, ACCENT)
        if notice.kind is NoticeKind.QUESTION and not self.screen.parlour.is_locked:
            key = self.screen.keymap.shown
            how = f"Press {key('agree')} for yes"
            parts.keys["agree"] = "yes"
            if parts.menu.answers:
                how += f", or {key('back')} to say no"
                parts.keys.pop("back", None)  # So that it goes last, where it is not dropped.
                parts.keys["back"] = "say no"
            parts.aside = Line(f"{notice.sentence} {how}.", ACCENT)

    def _remark(self) -> Line | None:
        said = self._remark_on_show()
        if said is None:
            return None
        if said is not self._timed:
            self._timed = said
            self.screen.set_timer(_SECONDS_ON_SHOW - said.age + 0.05, self.screen.redraw)
        return Line(str(said), GOOD)


class WinsTonight(Mode):
    """Shows how the evening stands, over the buttons at the end of a shared match."""

    def __init__(self, presence: Presence) -> None:
        self._venue = presence.venue

    def describe(self, parts: Description) -> None:
        screen = self.screen
        if screen.match.is_over and screen.beats >= screen.board.summary_beats():
            parts.prompt = Line(tally(self._venue.finished), GOOD)

"""The talk where a guest is now, as the screens show it: what they hear, and what is unread."""

from parlour.play.account import Presence
from parlour.play.participant import Participant, participant_at
from parlour.play.shared_table import SharedTable
from parlour.store.summary import when
from parlour.store.talk import Said
from parlour.tui.kit.app_protocol import Chapter, Parlour

_LONG_SILENCE_SECONDS = 3600


class TalkLog:
    def __init__(self, parlour: Parlour, presence: Presence) -> None:
        self._presence = presence
        self._is_muted = not parlour.profile.settings.chat
        self._participant: Participant | None = None
        if isinstance(presence.visitor.place, SharedTable):
            self._participant = participant_at(presence.visitor.place, parlour.account)

    def _is_heard(self, said: Said) -> bool:
        """Muting hides what people say, but not what Parlour reports."""
        return not self._is_muted or not said.login

    def heard(self) -> list[Said]:
        talk = self._presence.venue.talk_for(self._presence.visitor)
        return list(filter(self._is_heard, talk))

    def unread(self) -> list[Said]:
        if self._participant is None:
            return []
        return list(filter(self._is_heard, self._participant.unread_talk()))

    def mark_read(self) -> None:
        if self._participant and not self._is_muted:
            self._participant.mark_talk_read()

    def chapter(self) -> Chapter:
        """All of the talk, with a dot before each unread remark, and the time after a silence."""
        conversations: list[list[Said]] = []
        for said in self.heard():
            if conversations and said.at - conversations[-1][-1].at < _LONG_SILENCE_SECONDS:
                conversations[-1].append(said)
            else:
                conversations.append([said])
        if not conversations:
            silence = "The talk is muted." if self._is_muted else "Nothing has been said."
            return Chapter.of_text("Talk", silence)

        unread = set(self.unread())
        is_all_recent = len(conversations) == 1 and conversations[0][-1].age < _LONG_SILENCE_SECONDS
        sections = []
        for remarks in conversations:
            heading = "" if is_all_recent else when(int(remarks[0].at * 1e9))
            lines = (f"● {said}" if said in unread else str(said) for said in remarks)
            sections.append((heading, "\n".join(lines)))
        return Chapter("Talk", sections, from_the_end=True)

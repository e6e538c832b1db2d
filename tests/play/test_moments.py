"""Moments, the trail of a card and bookmarks, and their commands in line mode."""

import os

import pytest

from parlour.core.cards import members, parse_card
from parlour.core.engine import Finish
from parlour.core.voice import Voice
from parlour.play import moments
from parlour.play.account import Account
from parlour.play.bookmarks import Bookmarks
from parlour.play.card_trail import cards_to_follow, trail_of
from parlour.play.playhead import Hands, playhead_for
from parlour.store.log.errors import NotSaved
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.positions import round_over
from tests.sample_logs import example, log_bytes, new_match, play_randomly, write_log


def moments_in(match, kind=None):
    found = moments.moments_in(match, Voice(match.header.names), {})
    return moments.of_kind(found, kind)


def head_at(match, step, viewpoint=None):
    head = playhead_for(Account(), match)
    head.go_to(step)
    if viewpoint is not None:
        head.look_from(viewpoint)
    return head


def test_each_round_ends_and_the_lead_changes_where_the_scores_say():
    match = example("rummy-to-500")
    ends = moments_in(match, moments.ROUND_END)
    assert [match.events[moment.step - 1].result for moment in ends] == match.results

    leaders = [max(range(len(one.scores)), key=one.scores.__getitem__) for one in match.results]
    changes = [at + 1 for at in range(1, len(leaders)) if leaders[at] != leaders[at - 1]]
    assert changes
    assert [moment.round for moment in moments_in(match, moments.NEW_LEADER)] == changes


def test_a_rummy_is_listed_once_among_all_and_also_among_the_round_ends():
    match = example("going-rummy")
    kinds = [moment.kind for moment in moments_in(match) if moment.kind != moments.NOTE]
    assert kinds == ["Rummy", moments.MATCH_END]
    assert len(moments_in(match, moments.ROUND_END)) == 1


def test_a_big_dig_is_a_moment():
    match = example("five-hundred")
    deep = [step for step, line in enumerate(match.lines()) if line.get("count", 0) >= 5]
    assert deep
    assert [moment.step for moment in moments_in(match, "Big dig")] == deep


def test_an_early_finish_is_a_moment_that_names_no_winner():
    match = round_over()
    match.play(Finish())
    last = moments_in(match)[-1]
    assert (last.step, last.kind) == (match.step, moments.MATCH_END)
    assert "finished here" in last.text


def test_a_trail_has_each_move_of_the_card_and_no_other_step():
    match = example("lesson-five-hundred")
    trail = trail_of(head_at(match, 5), parse_card("Qs"), Voice(match.header.names))
    assert [sighting.step for sighting in trail] == [1, 3, 7, 10, 11, 12]
    assert trail[0].text == "Learner is dealt the Q♠."
    assert trail[2].text.endswith("Learner holds the Q♠.")


@pytest.mark.parametrize("viewpoint", [0, Hands.NONE])
@pytest.mark.parametrize(
    ("game", "rules"),
    [("rummy", {}), ("rummy", {"deep_draw": True}), ("old-maid", {}), ("go-fish", {})],
)
def test_a_trail_never_names_a_card_that_only_another_player_has_seen(game, rules, viewpoint):
    for seed in range(5):
        match = play_randomly(new_match(game, 3, str(seed), **rules), 25, seed)
        if match.results:
            continue
        head = head_at(match, match.step, viewpoint)
        head.own_seat = 0
        seen = 0
        for step in range(1, match.step + 1):
            if viewpoint == 0:
                seen |= match.states[step].hands[0]
            seen |= cards_in(match.engine.hide(match.events[step - 1], head.seat))
        assert set(cards_to_follow(head, Voice(match.header.names))) <= set(members(seen))


def cards_in(event):
    """Every card that a hidden event still holds, by the fields that the three games have."""
    cards = [event.card, getattr(event, "upcard", None), getattr(event.action, "card", None)]
    cards += [*getattr(event, "taken", ()), *getattr(event.action, "cards", ())]
    found = sum({1 << card for card in cards if card is not None})
    for book in getattr(event, "books", ()):
        found |= book.cards
    return found | getattr(event, "got", 0)


def test_a_bookmark_that_cannot_be_saved_is_not_shown_as_kept(monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    bookmarks = Bookmarks(Saves.of_user(), example("going-rummy"))
    bookmarks.put(3, "kept")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved):
        bookmarks.put(4, "lost")
    assert bookmarks.comments == {3: "kept"}


def test_in_line_mode_a_bookmark_outlives_the_replay_and_the_log_is_unchanged(tmp_path):
    match = example("going-rummy")
    path = write_log(tmp_path / "a.jsonl", match)
    parlour("replay", path, "--plain", typed=["step 7", "bookmark Why not \x1b[2Jmeld?"])
    typed = ["moments bookmarks", "moment 1", "unmark", "unmark", "moments bookmark"]
    told = parlour("replay", path, "--plain", typed=typed).out
    assert r"1. Round 1, bookmark: Why not \x1b[2Jmeld?" in told
    assert "7> unmark" in told and "This step has no bookmark." in told
    assert path.read_bytes() == log_bytes(match)


def test_bookmarks_that_cannot_be_read_are_said_and_the_replay_still_opens():
    Bookmarks(Saves.of_user(), example("going-rummy")).put(3, "here")
    [notes] = Saves.of_user().folder.glob(".notes/*.json")
    notes.write_text("{")
    ran = parlour("replay", "going-rummy", "--plain", typed=["end"])
    assert "could not be read" in ran.err and "wins the match" in ran.out


def test_in_line_mode_a_card_is_followed_and_a_mistake_is_jumped_to(tmp_path):
    path = write_log(tmp_path / "a.jsonl", round_over(players=2))
    typed = ["follow 7h", "round 1", "follow sevens", "follow 7h", "moments mistakes", "moment 1"]
    told = parlour("replay", path, "--plain", typed=[*typed, "moment 999"]).out
    assert "not been dealt yet" in told and "Which one" in told
    assert "seven of hearts in round 1:" in told
    assert "mistake: " in told and "Ada chose to" in told
    assert "Choose a moment from 1 to" in told


def test_deleting_a_match_deletes_its_bookmarks_unless_a_copy_is_left():
    saves = Saves.of_user()
    match = example("going-rummy")
    copies = [write_log(saves.folder / name, match) for name in ("a.jsonl", "b.jsonl")]
    Bookmarks(saves, match).put(3, "here")
    list(saves.summaries())
    saves.delete(copies[0])
    assert Bookmarks(saves, match).comments == {3: "here"}
    saves.delete(copies[1])
    assert Bookmarks(saves, match).comments == {}

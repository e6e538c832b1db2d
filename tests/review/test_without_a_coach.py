from parlour import review
from parlour.voice import Voice
from tests.ui.positions import taking


def test_a_game_with_no_coach_gets_its_bots_move_as_a_hint(monkeypatch):
    monkeypatch.delitem(review._COACHES, "old-maid")
    match = taking()
    view = match.view(0)
    assert review.hint("old-maid", view, Voice(match.header.names)).action in view.legal
    assert not review.can_review("old-maid")

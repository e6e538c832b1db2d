from dataclasses import replace

from parlour.core.voice import Voice
from parlour.play import coaching as review
from tests.positions import taking


def test_a_game_with_no_coach_gets_its_bots_move_as_a_hint():
    match = taking()
    game = replace(match.game, parts=match.game.parts._replace(hint=None))
    view = match.view(0)
    assert review.hint(game, view, Voice(match.header.names)).action in view.legal
    assert not review.can_review(game)

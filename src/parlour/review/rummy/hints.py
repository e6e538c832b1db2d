from parlour.bots.rummy.expert import actions_of, better_pile, plan, value_draws
from parlour.bots.rummy.network import fitted
from parlour.bots.rummy.turn import seat_of
from parlour.games.rummy.actions import Draw
from parlour.games.rummy.view import RummyView
from parlour.review.findings import Hint
from parlour.review.rummy.draw_reasons import reason_to_draw
from parlour.review.rummy.play_reasons import reason_to_play
from parlour.voice import Voice


def hint(view: RummyView, voice: Voice) -> Hint:
    if view.phase == "draw":
        draws = value_draws(view, fitted())
        pile = better_pile(draws)
        return Hint(Draw(seat_of(view), pile), reason_to_draw(view, pile, draws["discard"].play, voice))
    play = plan(view, fitted())
    return Hint(actions_of(view, play)[0], reason_to_play(view, play, voice))

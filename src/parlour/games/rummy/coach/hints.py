from parlour.core.findings import Hint
from parlour.core.voice import Voice
from parlour.games.rummy.bots.network import fitted
from parlour.games.rummy.bots.sheet_values import actions_of, better_pile, plan, value_draws
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.coach.draw_reasons import reason_to_draw
from parlour.games.rummy.coach.play_reasons import reason_to_play
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView


def hint(view: RummyView, voice: Voice) -> Hint:
    if view.phase == "draw":
        draws = value_draws(view, fitted())
        pile = better_pile(draws)
        return Hint(Draw(seat_of(view), pile), reason_to_draw(view, pile, draws["discard"].play, voice))
    play = plan(view, fitted())
    return Hint(actions_of(view, play)[0], reason_to_play(view, play, voice))

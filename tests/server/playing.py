"""Plays a guest's seat by keys, making the moves that the steady bot would."""

from parlour.core.engine import Deal
from parlour.core.header import Seat
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from parlour.play.visitor import HOST
from tests.server.hosting import dealt, until


def _keys_at(hand, cards, *keys):
    """The keys that take the cursor to each card in turn, with some more pressed on each."""
    pressed = []
    at = hand.cursor
    for card in cards:
        to = hand.cards.index(card)
        pressed += ["right" if to > at else "left"] * abs(to - at)
        pressed += keys
        at = to
    return pressed


def _keys_for(action, board):
    legal = board.view.legal
    match action:
        case Draw(pile=pile):
            return ["s" if pile == "stock" else "d"]
        case Meld(cards=cards):
            return [*_keys_at(board.hand, cards, "space"), "m"]
        case LayOff(card=card):
            places = [other for other in legal if isinstance(other, LayOff) and other.card == card]
            keys = ["l", "enter"] if len(places) > 1 else ["l"]
            return _keys_at(board.hand, [card], *keys)
        case Discard(card=card):
            return _keys_at(board.hand, [card], "enter")
        case Pair():
            return ["p"]
    # Go Fish takes a card, and then whom to ask if there is a choice.
    has_a_choice = board.view.phase == "ask" and len({ask.of for ask in legal}) > 1
    return ["enter", "enter"] if has_a_choice else ["enter"]


def _line_for(action, names):
    line = action.line()
    words = {
        "draw": "draw" if line.get("from") == "stock" else "take",
        "layoff": "lay",
        "take": "1",
    }
    cards = line.get("cards", [line["card"]] if "card" in line else [])
    rest = []
    if "meld" in line:
        rest = [f"on {line['meld'] + 1}"]
    elif "of" in line:
        rest = [names[line["of"]], "for", line["rank"]]
    return " ".join([words.get(line["do"], line["do"]), *cards, *rest])


async def play_one_move(host, table, client):
    if client.is_in_lines:
        match = table.match
        step = match.step
        client.type(
            _line_for(match.game.bot("steady")(match.view(match.state.to_act)), match.header.names)
        )
        await until(lambda: match.step > step, lambda: client.received)
        return
    match = table.match
    app = host.app_of(client.name)
    await until(lambda: hasattr(app.screen, "scene"), lambda: client.text)
    step = match.step
    screen = app.screen
    await until(
        lambda: screen.scene.view == match.view(screen.scene.view.seat), lambda: client.text
    )
    client.press(*_keys_for(match.game.bot("steady")(screen.scene.view), screen.board))
    await until(lambda: match.step > step, lambda: client.text)


async def play_on(host, table, clients, stop=lambda: False):
    """To the end of the round, unless told to stop sooner."""
    match = table.match
    by_name = {client.name: client for client in clients}
    while match.state.to_act is not None and not stop():
        step = match.step
        client = by_name.get(match.header.names[match.state.to_act])
        if client:
            await play_one_move(host, table, client)
        else:
            await until(lambda step=step: match.step > step)


def played_by_bots(match, stop):
    while not stop(match):
        match.play(match.game.bot("steady")(match.view(match.state.to_act)))
    return match


def turn_of(name, *players):
    match = dealt("rummy", players or ["Ada", "Ben"])
    return played_by_bots(match, lambda match: match.header.names[match.state.to_act] == name)


def round_is_over(match):
    return match.state.to_act is None


def hosts_turn():
    """A match that Mum began at the keyboard of `parlour host`, and that waits for her."""
    seats = [Seat(name="Mum", guest=HOST), Seat(name="Ben", guest="ben")]
    match = new_match(GAMES["rummy"], seats, {}, "holly-and-ivy")
    match.play(Deal())
    return played_by_bots(match, lambda match: match.state.to_act == 0)

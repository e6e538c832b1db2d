"""Plays a guest's seat by keys, making the moves that the steady bot would."""

from parlour.games.old_maid.rules.actions import Pair
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from tests.server.hosting import dealt, until


def _keys_for(action, board):
    def visitor(cards, *keys):
        at, pressed = board.hand.cursor, []
        for card in cards:
            to = board.hand.cards.index(card)
            pressed += [*["right" if to > at else "left"] * abs(to - at), *keys]
            at = to
        return pressed

    match action:
        case Draw(pile=pile):
            return ["s" if pile == "stock" else "d"]
        case Meld(cards=cards):
            return [*visitor(cards, "space"), "m"]
        case LayOff(card=card):
            choices = sum(
                isinstance(other, LayOff) and other.card == card for other in board.view.legal
            )
            return [*visitor([card], "l"), *["enter"] * (choices > 1)]
        case Discard(card=card):
            return visitor([card], "enter")
        case Pair():
            return ["p"]
    # Go Fish: a card, and then whom to ask if there is a choice.
    return ["enter"] * (
        1 + (board.view.phase == "ask" and len({ask.of for ask in board.view.legal}) > 1)
    )


def _line_for(action, names):
    line = action.line()
    words = {
        "draw": "draw" if line.get("from") == "stock" else "take",
        "layoff": "lay",
        "take": "1",
    }
    cards = line.get("cards", [line["card"]] if "card" in line else [])
    rest = (
        [f"on {line['meld'] + 1}"]
        if "meld" in line
        else [names[line["of"]], "for", line["rank"]]
        if "of" in line
        else []
    )
    return " ".join([words.get(line["do"], line["do"]), *cards, *rest])


async def play_one_move(host, table, client):
    if client.is_in_lines:
        match, step = table.match, table.match.step
        client.type(
            _line_for(match.game.bot("steady")(match.view(match.state.to_act)), match.header.names)
        )
        await until(lambda: match.step > step, lambda: client.received)
        return
    match, app = table.match, host.app_of(client.name)
    await until(lambda: hasattr(app.screen, "scene"), lambda: client.text)
    step, screen = match.step, app.screen
    await until(
        lambda: screen.scene.view == match.view(screen.scene.view.seat), lambda: client.text
    )
    client.press(*_keys_for(match.game.bot("steady")(screen.scene.view), screen.board))
    await until(lambda: match.step > step, lambda: client.text)


async def play_on(host, table, clients, stop=lambda: False):
    """To the end of the round, unless told to stop sooner."""
    match, by_name = table.match, {client.name: client for client in clients}
    while match.state.to_act is not None and not stop():
        step, client = match.step, by_name.get(match.header.names[match.state.to_act])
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

"""Who sits where in a new match, and the headers of matches made from other matches."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime

from parlour.core.errors import ParlourError, unknown
from parlour.core.header import Header, Origin, Seat, new_header
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import person, quoted
from parlour.core.validation import validated

_BOT_NAMES = ("Otto", "Mina", "Bea", "Gus", "Ivy", "Ned", "Pia", "Rex", "Una")
_TYPED_BOT = re.compile(rf"bot|(?:bot[-:= ]+)?({'|'.join(LEVELS)})(?:[- ]bot)?", re.IGNORECASE)


def seats_for(players: Sequence[str]) -> list[Seat]:
    """Each player is a name, or `bot:LEVEL`. Bots get names that nobody at the table has."""
    players = [player.strip() for player in players]
    people = [person(player) for player in players if not _is_bot(player)]
    free_names = (name for name in _BOT_NAMES if person(name) not in people)
    seats = []
    for player in players:
        if _is_bot(player):
            level = player.partition(":")[2].strip().lower() or DEFAULT_LEVEL
            if level not in LEVELS:
                raise ParlourError(unknown("bot", level, LEVELS))
            seats.append(Seat(name=next(free_names, "Bot"), bot=level))
        elif not player:
            raise ParlourError(f"the player in seat {len(seats) + 1} has no name")
        elif people.count(person(player)) > 1:
            raise ParlourError(
                f"two players are called {quoted(player)}; give each a name of their own"
            )
        else:
            seats.append(validated(Seat, {"name": player}))
    return seats


def bot_seat(names_in_use: Sequence[str], level: str = DEFAULT_LEVEL) -> Seat:
    """A seat for a bot, with a name that nobody at the table has."""
    taken = {person(name) for name in names_in_use}
    free_names = (name for name in _BOT_NAMES if person(name) not in taken)
    return Seat(name=next(free_names, "Bot"), bot=level)


def seats_typed(game: Game, text: str) -> list[Seat]:
    """From a list such as `Ada, Ben, expert`, in which a level alone means a bot."""
    players = [player.strip() for player in re.split("[,，、]", text)]
    for player in players:
        if player.lower().startswith("exec:"):
            raise ParlourError(
                "an exec: player is for simulate only; here a bot is bot:easy, bot:steady or bot:expert"
            )
        words = re.split(r"[\s;]+", player)
        if (
            len(words) > 1
            and not _TYPED_BOT.fullmatch(player)
            and (len(players) == 1 or any(map(_is_bot, words)))
        ):
            raise ParlourError(
                f"{quoted(player)} would be one player; put commas between them: {','.join(words)}"
            )
    bots = map(_TYPED_BOT.fullmatch, players)
    seats = seats_for(
        [
            f"bot:{bot[1] or ''}" if bot else player
            for player, bot in zip(players, bots, strict=True)
        ]
    )
    game.rules_for({}, len(seats))
    return seats


def _is_bot(player: str) -> bool:
    return player.lower().startswith("bot:")


def usual_players(game: Game, name: str) -> list[str]:
    return [name, *[f"bot:{DEFAULT_LEVEL}"] * (game.usual_players - 1)]


def daily_match(game: Game, name: str, day: date | None = None) -> Match:
    """The same short match for everyone on a date, which is UTC's so that it changes everywhere at once."""
    day = day or datetime.now(UTC).date()
    seats = seats_for(usual_players(game, name))
    return new_match(
        game, seats, game.daily_rules, f"daily-{day}", Origin(kind="daily", id=str(day))
    )


def reseated(header: Header, seat: int | None, name: str) -> list[Seat]:
    """The seats with the player in this one, and bots in the others. With no seat, they stay as they were."""
    if seat is None:
        return [Seat(name=old.name, bot=old.bot) for old in header.seats]
    level = next((old.bot for old in header.seats if old.bot in LEVELS), DEFAULT_LEVEL)
    seats = [Seat(name=old.name, bot=old.bot or level) for old in header.seats]
    left = header.seats[seat]
    if left.bot is None:
        seats[seat] = Seat(name=left.name)
        return seats
    # The player changes places with the bot, so that no name stands twice.
    seats = [
        Seat(name=left.name, bot=left.bot) if person(old.name) == person(name) else old
        for old in seats
    ]
    seats[seat] = Seat(name=name)
    return seats


def rematch(match: Match) -> Match:
    return new_match(match.game, match.header.seats, match.header.rules)


def same_deals(match: Match, seats: Sequence[Seat]) -> Match:
    header = match.header
    return new_match(
        match.game, seats, header.rules, header.seed, Origin(kind="same-deals", id=header.id)
    )


def branch(match: Match, step: int, seats: Sequence[Seat]) -> Match:
    """A new match that shares the first `step` actions."""
    header = match.header
    origin = Origin(kind="branch", id=header.id, step=step)
    return match.cut_short(step, new_header(match.game, seats, header.rules, header.seed, origin))

"""Who sits where in a new match, and the headers of matches made from other matches."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime

from parlour.core.errors import ParlourError, unknown
from parlour.core.header import Header, Origin, Seat, new_header
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import listed, person, quoted
from parlour.core.validation import MAX_NAME, validated

_BOT_NAMES = ("Otto", "Mina", "Bea", "Gus", "Ivy", "Ned", "Pia", "Rex", "Una")
_BOT = "bot:"
_LEVELS_THAT_STAND_ALONE = ("easy", "steady", "expert")
"""These alone mean a bot. Newer levels need the word "bot", as 1.1 took them for names."""
_TYPED_BOT = re.compile(
    rf"(?P<before>bot[-:= ]+)?(?P<level>{'|'.join(LEVELS)})(?P<after>[- ]bot)?", re.IGNORECASE
)


def seats_for(players: Sequence[str]) -> list[Seat]:
    """The seats for a list of players, each a name or `bot:LEVEL`. Raises a ParlourError."""
    players = [player.strip() for player in players]
    names = [player for player in players if not _is_bot(player)]
    people = [person(name) for name in names]
    seats: list[Seat] = []
    for number, player in enumerate(players, 1):
        if _is_bot(player):
            seats.append(bot_seat([*names, *(seat.name for seat in seats)], _level_of(player)))
        elif not player:
            raise ParlourError(f"the player in seat {number} has no name")
        elif people.count(person(player)) > 1:
            raise ParlourError(
                f"two players are called {quoted(player)}; give each a name of their own"
            )
        else:
            seats.append(validated(Seat, {"name": player}))
    return seats


def _is_bot(player: str) -> bool:
    return player.lower().startswith(_BOT)


def _level_of(bot: str) -> str:
    level = bot[len(_BOT) :].strip().lower() or DEFAULT_LEVEL
    if level not in LEVELS:
        raise ParlourError(unknown("bot", level, LEVELS))
    return level


def bot_seat(names_in_use: Sequence[str], level: str = DEFAULT_LEVEL) -> Seat:
    """A seat for a bot, with a name that nobody at the table has."""
    taken = {person(name) for name in names_in_use}
    free_names = (name for name in _BOT_NAMES if person(name) not in taken)
    return Seat(name=next(free_names, "Bot"), bot=level)


def numbered_name(name: str, number: int) -> str:
    """A name with a number after it, to tell two people apart. It is cut to fit a log's limit."""
    suffix = f" {number}"
    return name[: MAX_NAME - len(suffix)] + suffix


def typed_bot_level(text: str, usual_level: str = DEFAULT_LEVEL) -> str | None:
    """The level that a word such as "bot" or "easy" asks for, or None if it is a name."""
    text = text.strip()
    if text.lower() == "bot":
        return usual_level
    typed = _TYPED_BOT.fullmatch(text)
    if typed is None:
        return None
    level = typed["level"].lower()
    says_bot = typed["before"] or typed["after"]
    return level if says_bot or level in _LEVELS_THAT_STAND_ALONE else None


def players_typed(text: str, usual_level: str = DEFAULT_LEVEL) -> list[str]:
    """Reads a list such as `Ada, Ben, expert` into players for `seats_for`.

    Raises a ParlourError. A bare "bot" plays at `usual_level`.
    """
    typed = [player.strip() for player in re.split("[,，、]", text)]
    players = []
    for player in typed:
        level = typed_bot_level(player, usual_level)
        if level is None:
            _check_one_player(player, is_the_whole_list=len(typed) == 1)
        players.append(player if level is None else _BOT + level)
    return players


def _check_one_player(player: str, *, is_the_whole_list: bool) -> None:
    """Refuses an outside bot, and what looks like several players without commas."""
    if player.lower().startswith("exec:"):
        bots = listed([_BOT + level for level in LEVELS], "or")
        raise ParlourError(f"an exec: player is for simulate only; here a bot is {bots}")
    words = re.split(r"[\s;]+", player)
    if len(words) > 1 and (is_the_whole_list or any(map(_is_bot, words))):
        raise ParlourError(
            f"{quoted(player)} would be one player; put commas between them: {','.join(words)}"
        )


def seats_typed(game: Game, text: str, level: str = DEFAULT_LEVEL) -> list[Seat]:
    """The seats for a typed list of players. Raises a ParlourError if the game has no room."""
    seats = seats_for(players_typed(text, level))
    game.rules_for({}, len(seats))
    return seats


def usual_players(game: Game, name: str) -> list[str]:
    bots = [_BOT + DEFAULT_LEVEL for _ in range(game.usual_players - 1)]
    return [name, *bots]


def daily_match(game: Game, name: str, day: date | None = None) -> Match:
    """The same short match for everyone on a date. It goes by UTC, to change everywhere at once."""
    day = day or datetime.now(UTC).date()
    seats = seats_for(usual_players(game, name))
    origin = Origin(kind="daily", id=str(day))
    return new_match(game, seats, game.daily_rules, f"daily-{day}", origin)


def reseated(header: Header, seat: int | None, name: str) -> list[Seat]:
    """Seats with the player in this one and bots in the rest. With no seat, nobody moves."""
    if seat is None:
        return [Seat(name=old.name, bot=old.bot) for old in header.seats]
    level = next((old.bot for old in header.seats if old.bot in LEVELS), DEFAULT_LEVEL)
    seats = [Seat(name=old.name, bot=old.bot or level) for old in header.seats]
    taken_over = header.seats[seat]
    if taken_over.bot is None:
        seats[seat] = Seat(name=taken_over.name)
        return seats
    # The player changes places with the bot, so that no name is used twice.
    for at, old in enumerate(seats):
        if person(old.name) == person(name):
            seats[at] = Seat(name=taken_over.name, bot=taken_over.bot)
    seats[seat] = Seat(name=name)
    return seats


def rematch(match: Match) -> Match:
    return new_match(match.game, match.header.seats, match.header.rules)


def same_deals(match: Match, seats: Sequence[Seat]) -> Match:
    header = match.header
    origin = Origin(kind="same-deals", id=header.id)
    return new_match(match.game, seats, header.rules, header.seed, origin)


def branch(match: Match, step: int, seats: Sequence[Seat]) -> Match:
    """A new match that shares the first `step` actions."""
    header = match.header
    origin = Origin(kind="branch", id=header.id, step=step)
    return match.cut_short(step, new_header(match.game, seats, header.rules, header.seed, origin))

"""The questions that set up a match in line mode: the game, the players and the house rules."""

import re

from parlour.core.engine import Json
from parlour.core.errors import Refusal, unknown
from parlour.core.manifest import LEVELS, Game
from parlour.core.match import Match, new_match
from parlour.core.text import listed, person
from parlour.games import GAMES
from parlour.plain.console import Console, whole_number
from parlour.play import new_tables
from parlour.play.account import Account, Presence
from parlour.play.gathering import KIND_MEANINGS, TablePlan
from parlour.play.seating import seats_typed, typed_bot_level, usual_players
from parlour.play.shared_table import SharedTable
from parlour.store.notes import TableKind


async def choose_game(console: Console) -> Game:
    games = {
        name: f"for {game.players[0]} to {game.players[-1]} players" for name, game in GAMES.items()
    }
    return GAMES[await console.choose("Which game?", games)]


async def own_match(console: Console, account: Account) -> Match:
    """Sets up a match for people at this keyboard, and bots."""
    game = await choose_game(console)
    usual = ", ".join(usual_players(game, account.name))
    bots = listed([f"bot:{level}" for level in LEVELS], "or")
    console.say(f"Who plays? Put commas between them. A bot is {bots}.")
    seats = await console.insist(
        f"Players, or Enter for {usual}:", lambda text: seats_typed(game, text or usual)
    )
    return new_match(game, seats, await _choose_rules(console, account, game, len(seats)))


async def open_table(
    console: Console, account: Account, presence: Presence, after: SharedTable | None = None
) -> None:
    """Opens a table for whoever is connected, or for the people of the match before."""
    venue = presence.venue
    visitor = presence.visitor
    new_tables.check_room_for_a_table(venue, visitor)
    game = await choose_game(console)
    party = new_tables.party_after(venue, after, visitor) if after else venue.at_leisure(visitor)
    usual = min(max(game.usual_players, len(party) + 1), game.players[-1])

    def read(text: str) -> int:
        count = whole_number(text or str(usual))
        if count is None or count not in game.players:
            raise Refusal(f"Type a number from {game.players[0]} to {game.players[-1]}.")
        return count

    players = await console.insist(f"How many players, bots included? Enter for {usual}:", read)
    rules = await _choose_rules(console, account, game, players)
    kind = after.notes.kind if after else TableKind.TONIGHT
    new_tables.open_table(venue, visitor, TablePlan(game, rules, [None] * players, kind), after)


async def invite_by_turns(console: Console, account: Account, presence: Presence) -> None:
    """Deals a match by turns with people who need not be connected."""
    venue = presence.venue
    visitor = presence.visitor
    new_tables.check_room_for_a_table(venue, visitor)
    people = venue.invitable(visitor)
    if not people:
        raise Refusal("Nobody else is on the guest list yet. Ask the host to invite someone.")
    console.say(f"A match by turns. {KIND_MEANINGS[TableKind.BY_TURNS]}")
    game = await choose_game(console)

    def read(text: str) -> TablePlan:
        bots: list[str | None] = [None]
        invited: list[str] = []
        for name in filter(None, map(str.strip, re.split(",| and ", text))):
            level = typed_bot_level(name)
            if level is None or person(name) in map(person, people.values()):
                login = login_of(name, people)
                if login in invited:
                    raise Refusal(f"{people[login]} can have only one seat.")
                invited.append(login)
                level = None
            bots.append(level)
        if not invited:
            raise Refusal(f"Name at least one person: {listed(people.values(), 'or')}.")
        game.rules_for({}, len(bots))
        return TablePlan(game, {}, bots, TableKind.BY_TURNS, invited)

    console.say(
        f"You can invite {listed(people.values())}. Put commas between them, and bot for a bot."
    )
    plan = await console.insist("With whom?", read)
    rules = await _choose_rules(console, account, game, len(plan.bots))
    gathering = new_tables.open_table(venue, visitor, plan._replace(rules=rules))
    new_tables.deal_first_round(venue, visitor, gathering, console.say)


def login_of(name: str, people: dict[str, str]) -> str:
    """The login of the person with that name or login, or a Refusal."""
    for login, known in people.items():
        if person(name) in (person(known), login):
            return login
    if not people:
        raise Refusal("There is nobody to name.")
    raise Refusal(f"Sorry, {unknown('person', name, people.values())}.")


async def _choose_rules(console: Console, account: Account, game: Game, players: int) -> Json:
    mixes = account.mixes
    house_rules = game.engine.house_rules

    def read(text: str) -> Json:
        words = text.replace(", ", " ").split()
        settings = [word for word in words if "=" in word]
        name = " ".join(word for word in words if "=" not in word)
        if name.lower() in house_rules.described():
            raise Refusal(_choices_of_rule(game, name.lower()))
        rules = dict(mixes.named(game, name).sets(players)) if name else {}
        rules.update(house_rules.read_setting(setting) for setting in settings)
        game.rules_for(rules, players)
        return rules

    rule_names = listed(house_rules.described(), "or")
    console.say(
        *(f"{preset.title}: {preset.about}" for preset in mixes.presets(game).values()),
        f"Name one of those, or type house rules as NAME=VALUE: {rule_names}.",
        "Type a rule's name alone to hear its choices.",
    )
    return await console.insist("House rules, or Enter for the usual ones:", read)


def _choices_of_rule(game: Game, name: str) -> str:
    rule = game.engine.house_rules.described()[name]
    answers = [f"{name}={str(choice).lower()}: {rule.answer(choice)}." for choice in rule.choices]
    return " ".join([rule.title, *(answers or [f"Type {name}=NUMBER."])])

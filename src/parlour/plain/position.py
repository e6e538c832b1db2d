"""A position, and the rules, in sentences."""

from parlour.core.dealing import cuts
from parlour.core.engine import AnyView
from parlour.core.house_rules import HouseRules
from parlour.core.manifest import Game
from parlour.core.match import Match
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.plain.dialect import dialect_of, own_hand
from parlour.play.narration import scores_sentence


def the_cut(match: Match, voice: Voice) -> list[str]:
    """Tells who cut what. A children's game leaves that out, since it means nothing to them."""
    if match.game.is_for_children(match.rules):
        return []
    told = [
        listed(f"{voice.whom(seat)} the {voice.card(card)}" for seat, card in cut.items())
        for cut in cuts(match.header.seed, len(match.header.seats))
    ]
    return [
        f"The cut for dealer: {told[0]}.",
        *(f"A tie, so again: {again}." for again in told[1:]),
    ]


def hands(view: AnyView, voice: Voice) -> list[str]:
    """Whatever this view may see of each player's hand."""
    if view.open_hands is not None:
        return [
            f"{voice.does(seat, 'holds')} {voice.cards(hand) or 'no cards'}."
            for seat, hand in enumerate(view.open_hands)
        ]
    others = [
        f"{voice.does(seat, 'holds')} {counted(size, 'card')}."
        for seat, size in enumerate(view.hand_sizes)
        if seat != view.seat
    ]
    lines = [" ".join(others)]
    if view.seat is not None:
        lines.append(own_hand(view, voice))
    return lines


def position(game: Game, view: AnyView, voice: Voice) -> list[str]:
    if not view.round:
        return ["The cards have not been dealt yet."]
    return [*dialect_of(game).table(view, voice), *hands(view, voice)]


def house_rules(rules: HouseRules, players: int) -> str:
    return rules.told(players) or "No house rules are on."


def rules_in_force(game: Game, rules: HouseRules) -> list[str]:
    return [f"{heading}. {paragraph}" for heading, paragraph in game.engine.explain(rules)]


def look_up(verb: str, match: Match, view: AnyView, voice: Voice) -> list[str] | None:
    """Answers what can be asked of any match, played or watched. None for any other verb."""
    match verb:
        case "table" | "look":
            return position(match.game, view, voice)
        case "scores" | "score":
            goal = match.engine.goal(match.rules)
            return [f"Round {view.round}, {goal}. {scores_sentence(view.scores, voice)}"]
        case "house":
            return [house_rules(match.rules, len(view.scores))]
        case "rules":
            return rules_in_force(match.game, match.rules)
    return None

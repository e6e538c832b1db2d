"""The facts by which the coach compares two moves, and roughly what each is worth."""

from typing import NamedTuple

from parlour.core.findings import Fact

_COUNTED = "Cards in the pile, on the table or known to be in a hand are not counted."

OUT = Fact("goes_out", "goes out this turn", "You get rid of all your cards this turn.")
RUMMY = Fact(
    "rummy_open",
    "can still go rummy",
    "You have laid nothing, so you could still lay your whole hand at once, for double points.",
)
LOOSE = Fact(
    "loose_cards",
    "cards left in no meld",
    "The cards that you would still hold if you laid all that you could.",
)
FINISHING = Fact(
    "finishing_cards",
    "draws that would take you out",
    f"The cards that would let you go out next turn, if you drew one. {_COUNTED}",
)
HELPING = Fact(
    "helping_cards",
    "draws that let you lay more",
    f"The cards that would let you lay more than you can now, if you drew one. {_COUNTED}",
)
COMING = Fact(
    "next_draw_helps",
    "your next card would meld",
    "The pile is turned over unshuffled to make the stock, so you know which card you will draw "
    "next turn, if the others draw from the stock.",
)
LATER = Fact(
    "later_draws_help",
    "your later cards that would meld",
    "Of the five cards that the stock will give you after the next, those that would add to your "
    "melds. It supposes that everybody draws from the stock.",
)
GIFTS = Fact(
    "others_draw_and_lay",
    "cards others will draw and lay",
    "The cards that the stock will give the others within six turns, and that you know they "
    "could lay. It supposes that everybody draws from the stock.",
)
SOON = Fact(
    "helping_soon",
    "useful cards due in the stock",
    "The pile is turned over unshuffled to make the stock, so its order is known. These cards "
    "would add to your melds, and are due within three turns.",
)
ROOM = Fact(
    "room_to_build",
    "hand big enough for a new meld",
    "You keep enough cards to hold a pair while you wait for its third card.",
)
ODDS = Fact(
    "draw_helps",
    "chance that this draw melds",
    "The chance that what you draw lets you lay more than you can now.",
    unit="%",
)
USES = Fact(
    "discard_melds",
    "ways the thrown card could meld",
    "The melds of three that anyone could still make with your discard, without a joker. A card "
    "with few is of little use to you, and is safe to throw.",
)
FEEDS = Fact(
    "next_can_lay",
    "next player can lay the discard",
    "From what you have seen, the next player could take your discard and lay it.",
)
WANTED = Fact(
    "next_may_want",
    "next player took a related card",
    "The next player has picked up a card that could be in a meld with your discard.",
)
OPENINGS = Fact(
    "openings",
    "cards others could lay off",
    "The cards that fit a meld on the table, and that another player may hold or draw.",
)
HELD = Fact(
    "points_held", "points left in your hand", "What your hand would count if somebody went out."
)
SCORED = Fact("points_laid", "points scored this turn", "What the cards that you lay score.")
LOOSE_POINTS = Fact(
    "loose_points",
    "points of cards in no meld",
    "What the cards that you could not lay would count at the end of this turn. For an unknown "
    "card from the stock, it is the average, once you have thrown your highest such card.",
)
MELDABLE = Fact(
    "points_to_lay", "points that you could lay", "What you would score by laying all that you can."
)
THROWN = Fact(
    "points_thrown",
    "value of the card thrown",
    "What your discard counts. Where melds score, a high card is worth keeping for a while.",
)
TAKEN = Fact(
    "cards_taken",
    "cards that you pick up",
    "Where melds score, each card that you pick up is another chance to score.",
)
WAITING = Fact(
    "can_dig_for",
    "pile cards that wait for you",
    "The cards in the pile that you could dig for and lay next turn, and that the next player "
    "could not, as far as you know.",
)
LEFT = Fact(
    "next_can_dig",
    "next player can use the pile",
    "From what you have seen, the next player could take a card that you leave, and lay it.",
)
BAIT = Fact(
    "pile_openers",
    "ways to dig up your discard",
    "The cards that you have not seen which would meld with your discard and a card in the pile.",
)


class Worth(NamedTuple):
    """Roughly the points that one more of a fact gains, by what scores at the table."""

    hands: float
    melds: float


WORTH = {
    OUT: Worth(hands=1000, melds=1000),
    RUMMY: Worth(hands=20, melds=0),
    LOOSE: Worth(hands=-4, melds=-1),
    FINISHING: Worth(hands=3, melds=3),
    HELPING: Worth(hands=1.5, melds=0.8),
    COMING: Worth(hands=6, melds=6),
    LATER: Worth(hands=4, melds=4),
    GIFTS: Worth(hands=-4, melds=-4),
    SOON: Worth(hands=3, melds=3),
    ROOM: Worth(hands=5, melds=4),
    ODDS: Worth(hands=0.15, melds=0.06),
    USES: Worth(hands=-0.6, melds=-0.4),
    FEEDS: Worth(hands=-6, melds=-10),
    WANTED: Worth(hands=-3.5, melds=-5),
    OPENINGS: Worth(hands=-3, melds=-3.5),
    HELD: Worth(hands=-0.2, melds=-0.3),
    SCORED: Worth(hands=0, melds=0.3),
    LOOSE_POINTS: Worth(hands=-0.2, melds=-0.2),
    MELDABLE: Worth(hands=0, melds=0.35),
    THROWN: Worth(hands=0, melds=-0.6),
    TAKEN: Worth(hands=0, melds=1.5),
    WAITING: Worth(hands=3, melds=8),
    LEFT: Worth(hands=-4, melds=-5),
    BAIT: Worth(hands=-0.7, melds=-1.4),
}
"""These only choose which true fact to name. The grades come from the expert.

A sign never changes, so no fact is a merit on one turn and a fault on the next.
"""

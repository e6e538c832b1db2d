"""The first news at a table, which is shown before there is any move to tell of."""

from parlour.core.dealing import cuts
from parlour.tui.match.description import Description, Line
from parlour.tui.match.screen import Mode


class CutNews(Mode):
    """Says who won the cut, until the first move is made."""

    def describe(self, parts: Description) -> None:
        match = self.screen.match
        if match.step != 1 or self.screen.is_for_children:
            return
        scene = self.screen.scene
        dealer = scene.view.dealer
        deciding_cut = cuts(match.header.seed, len(scene.seats))[-1]
        card = scene.voice.card(deciding_cut[dealer])
        parts.news = Line(f"{scene.voice.who(dealer)} cut highest, with the {card}, and dealt.")


class HouseRulesNews(Mode):
    """Tells whoever comes to a shared table its house rules, until they press a key."""

    def describe(self, parts: Description) -> None:
        screen = self.screen
        if screen.pressed_at:
            return
        rules = screen.house_rules()
        if not rules:
            return
        if len(rules) > screen.size.width - 2:
            rules = f"House rules are on: {screen.keymap.shown('back')} shows them."
        parts.news = Line(rules)

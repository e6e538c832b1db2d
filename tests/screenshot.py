"""Takes the README's pictures from the running app.

python -m tests.screenshot
"""

import asyncio
import re
from pathlib import Path

from benchmarks.scratch_home import scratch_home
from tests.games.children import find_picture_pairs
from tests.positions import my_turn, new_match, play_until
from tests.tui.driving import playing, running

DOCS = Path(__file__).parents[1] / "docs"


def is_worth_showing(match):
    state = match.state
    full_hand = my_turn(match, "play") and state.hands[0].bit_count() == 8
    return (
        full_hand
        and min(state.scores) > 40
        and len(state.melds) >= 2
        and len(match.engine.legal(state)) > 7
    )


def is_a_childs_pick(match):
    return my_turn(match, "take") and match.state.hands[0].bit_count() == 6


async def take(name, match, size, words):
    async with running(playing(match), size=size) as player:
        await player.sees(words)
        picture = player.app.export_screenshot(simplify=True)
    # Without its web font, the picture fetches nothing.
    picture = re.sub(r"\s*@font-face \{.*?\}", "", picture, flags=re.S)
    (DOCS / name).write_text(
        picture.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8"
    )


if __name__ == "__main__":
    with scratch_home():
        rummy = play_until(new_match(players=3, seed="parlour"), is_worth_showing)
        asyncio.run(take("screenshot.svg", rummy, (100, 30), "in hand"))
        maid = find_picture_pairs(is_a_childs_pick, "old-maid")
        asyncio.run(take("children.svg", maid, (100, 30), "Pick"))

"""A person's records and rating, in sentences."""

from functools import partial

from parlour.plain.console import Console
from parlour.play.account import Account
from parlour.play.progress import Pupil
from parlour.play.rating_study import NO_RATING, has_rating, rate_more
from parlour.store import records
from parlour.store.records import PresetRecord


async def tell_records(console: Console, account: Account) -> None:
    found = await account.run_blocking(partial(_read, account))
    if not found:
        console.say("No records yet. Finish a round, and it counts here.")
    for one in found:
        figures = [f"{figure.label}: {figure.value}." for figure in records.figures(one.record)]
        console.say(_heading(one, account), " ".join(figures))


async def tell_ratings(console: Console, account: Account) -> None:
    found = await account.run_blocking(partial(_read, account))
    rated = [one for one in found if has_rating(one.ruleset)]
    console.say("Looking through your rounds." if rated else NO_RATING)
    for one in rated:
        rating = None
        while rating is None:
            so_far = await account.coached(
                rate_more, Pupil.of(account), one.record.name, one.ruleset
            )
            rating = so_far.rating
        console.say(_heading(one, account), *rating.sentences())


def _read(account: Account) -> list[PresetRecord]:
    """The records from the person's own matches, and from those at shared tables."""
    folders = Pupil.of(account).folders
    return records.by_preset(records.appearances(*folders, guest=account.guest))


def _heading(one: PresetRecord, account: Account) -> str:
    return f"{one.record.name} at {one.ruleset.title(account.mixes)}:"

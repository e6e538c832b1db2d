"""Helpers for matches that are played by turns."""

from parlour.store.notes import Notes, TableKind
from tests.server.hosting import until


def by_turns(host, match):
    """Marks a match as played by turns, before the server opens with it."""
    notes = Notes(host.folder.saves(), match)
    notes.kind = TableKind.BY_TURNS
    notes.save()
    return match


async def in_lines(host, name):
    """Logs in to line mode, wherever that leads."""
    client = await host.log_in(name, term=None)
    client.is_in_lines = True
    await client.hears("Welcome", ">")
    return client


async def at_table_in_lines(host, name):
    """Logs in, and opens the first match unless the login has led straight to it."""
    client = await in_lines(host, name)
    if host.venue.visitors[name.lower()].place is None:
        client.type("continue")
    await until(lambda: "house rules" in client.received.lower())
    await until(lambda: client.received.endswith("> "), lambda: client.received)
    return client


async def hang_up(host, client):
    client.drop()
    await until(lambda: client.name.lower() not in host.venue.visitors)


async def restart(host):
    await host.close()
    await host.open()


async def status(host, name):
    if name.lower() not in host.guest_list.read():
        host.invite(name)
    return (await host.run(name, "status")).stdout.splitlines()

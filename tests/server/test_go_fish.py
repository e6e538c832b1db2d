from tests.server.hosting import dealt
from tests.server.playing import play_on


async def test_two_guests_play_go_fish_to_the_end_with_enter(host):
    host.invite("Ada", 'pace = "instant"')
    await host.open(dealt("go-fish", ["Ada", "Ben"], book=2, ranks=6, hand_size=3))
    [table] = host.venue.tables
    guests = [await host.at_table("Ada"), await host.at_table("Ben")]
    assert all(host.app_of(guest.name).screen.scene.view.open_hands is None for guest in guests)
    await play_on(host, table, guests)
    for guest in guests:
        await guest.sees("Play again")

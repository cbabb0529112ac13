from tests.storage.visits import TODAY
from tests.tui.player import playing


async def test_fill_shows_no_par():
    async with playing("mode: fill/*__/___/___") as player:
        assert "Par" not in player.sees()


async def test_the_running_clock_can_be_hidden():
    async with playing(TODAY) as player:
        assert "0:00" in player.sees("MoveCounter")
        await player.command("clock")
        assert "0:0" not in player.sees()
    async with playing(TODAY) as player:
        assert "0:0" not in player.sees()
        await player.press(*player.app.game.board.solution.route)
        assert player.app.query_one("WinCard Digits").value == "0:00"

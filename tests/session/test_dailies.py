from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from maze_tui.engine.dealing.dealer import daily_order
from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.errors import InputError
from maze_tui.notation.codes import to_code
from maze_tui.notation.reader.symbols import LoadedBoard
from maze_tui.play.commands import Action, Draw
from maze_tui.progress.dailies import Streaks, kind_of_daily
from maze_tui.rules.grid import Direction, Edge
from maze_tui.rules.modes import Mode
from maze_tui.rules.pencil import Mark
from tests.boards import LONG_WAY, SAMPLE, SAMPLE_ROUTE, board, play
from tests.storage.visits import TODAY, Time, locked, records_of, stats, tamper, visit, win
from tests.terminal import Terminal, maze

YESTERDAY = TODAY - timedelta(1)
PINNED = (Path(__file__).parent.parent / "data" / "dailies.txt").read_text().splitlines()


@pytest.mark.parametrize("week", range(8))
def test_eight_pinned_weeks(week):
    """Everyone must get the same board, so no change to a search or a dealer may alter these."""
    pinned = PINNED[7 * week : 7 * week + 7]
    days = [date(2026, 12, 21) + timedelta(day, weeks=week) for day in range(7)]
    dealt = {day: daily_order(day).deal() for day in days}
    assert [
        f"{day} {it.puzzle.mode} {it.order.spec.level} {to_code(it.puzzle)}" for day, it in dealt.items()
    ] == pinned


@pytest.mark.parametrize(
    ("wins", "now", "streaks"),
    [
        ([], "03-01T09:00+00", (0, 0)),
        (["02-27T00:01+00", "02-28T23:59+00"], "03-01T23:59+00", (2, 2)),
        (["02-27T09:00+00", "02-28T09:00+00"], "03-02T00:01+00", (0, 2)),
        (["02-25T09:00+00", "02-26T09:00+00", "02-28T09:00+00"], "02-28T10:00+00", (1, 2)),
        (["03-28T00:01+01", "03-29T23:59+02", "03-30T00:01+02"], "03-30T09:00+02", (3, 3)),
        (["03-28T09:00+01", "03-30T09:00+02"], "03-30T10:00+02", (1, 1)),
        (["06-01T22:00-07", "06-03T08:00+12"], "06-03T09:00+12", (2, 2)),
        (["06-01T22:00-07"], "06-03T08:00+12", (1, 1)),
        (["06-02T09:00+12", "06-03T09:00+12", "06-02T20:00-07"], "06-02T21:00-07", (2, 2)),
        (["12-01T09:00+00", "03-01T09:00+00", "03-02T09:00+00"], "03-02T10:00+00", (2, 2)),
        (["12-01T09:00+00"], "03-02T10:00+00", (0, 0)),
    ],
    ids=[
        "none",
        "alive",
        "missed",
        "gap",
        "summer time",
        "no free day",
        "east",
        "just landed",
        "west",
        "future",
        "only future",
    ],
)
def test_streaks(wins, now, streaks):
    for time in wins:
        with visit(date.fromisoformat(f"2026-{time[:5]}"), f"2026-{time}") as session:
            win(session)
    with visit(SAMPLE, f"2026-{now}") as session:
        assert records_of(session).streaks == session.standing.streaks == Streaks(*streaks)


@pytest.mark.parametrize("reopened", ["never", "bare", "by date", "by code"])
def test_a_daily_counts_for_the_date_that_it_was_opened_on_however_it_is_reopened(reopened):
    with visit(YESTERDAY, "2026-12-24T23:59+00") as session:
        game = play(session, session.game.board.solution.route[0])
        session.time.passes(120)
        if reopened != "never":
            ways = {
                "bare": session.library.game_to_resume(),
                "by date": YESTERDAY,
                "by code": game.state.puzzle,
            }
            session.go_to(board(SAMPLE))
            session.go_to(ways[reopened])
        assert win(session).daily_result == "Maze daily 2026-12-24: fill hard, ★★★ in 2:00, streak 1"
        assert records_of(session).days == {YESTERDAY}


@pytest.mark.parametrize("as_given", [lambda puzzle: puzzle, lambda puzzle: [LoadedBoard(puzzle)]])
def test_todays_daily_is_the_daily_when_it_comes_from_a_friend(as_given):
    with visit(as_given(daily_order(TODAY).deal().puzzle)) as session:
        assert win(session).daily_result == "Maze daily 2026-12-25: gems expert, ★★★ in 0:00, streak 1"
        assert not session.standing.daily_waits


def test_a_board_that_came_a_day_early_is_the_daily_once_its_day_has_come():
    with visit(daily_order(TODAY).deal().puzzle, "2026-12-24T22:00+00") as session:
        assert play(session, Action.HINT).board.daily is None
    with visit() as session:
        assert session.game.board.daily.on_time


def test_another_board_of_the_dailys_mode_and_size_is_no_daily():
    with visit(daily_order(TODAY - timedelta(7)).deal().puzzle) as session:
        assert session.game.board.daily is None
        assert records_of(session).dailies == {}


def test_a_daily_begun_under_an_earlier_release_keeps_its_own_mode():
    with visit(TODAY) as session:
        tamper(f"UPDATE dailies SET board = '{to_code(board(SAMPLE))}'")
        assert kind_of_daily(TODAY, records_of(session).dailies[TODAY]) == (Mode.CLASSIC, None)


def test_a_damaged_utc_offset_does_not_break_the_streak():
    with visit(TODAY) as session:
        win(session)
        tamper("UPDATE dailies SET utc_offset = 'x'")
        assert records_of(session).streaks == Streaks(1, 1)


def test_an_earlier_date_adds_to_no_streak_and_a_later_one_is_refused():
    with visit(YESTERDAY) as session:
        assert win(session).daily_result.endswith("played late")
        assert records_of(session).streaks == Streaks(0, 0)
        with pytest.raises(InputError, match="in the future"):
            session.go_to(TODAY + timedelta(1))
    assert [result["date"] for result in stats()["results"]] == ["2026-12-24"]


def test_stats_for_scripts_and_for_people():
    assert stats()["won"] == 0
    now = datetime.now().astimezone()
    with visit(now.date(), now.isoformat()) as session:
        moves = win(session).state.moves
    assert stats().items() >= {"won": 1, "at_par": 1, "streak": 1, "best_streak": 1}.items()
    assert stats()["results"] == [{"date": str(now.date()), "stars": 3, "moves": moves, "seconds": 0}]
    for words in ("Boards won: 1, at par: 1", "Daily streak: 1 day", f"{now.day:2}★★★"):
        assert words in maze("stats").stdout


def test_piped_play_neither_reads_nor_writes_saved_data(home):
    first = maze("daily", "--date", "2026-01-05", typed="d\nr\n").stdout
    assert not home.exists()
    with visit(date(2026, 1, 5)) as session:
        play(session, "d", "r")
    assert maze("daily", "--date", "2026-01-05", typed="d\nr\n").stdout == first


def test_no_replay_worsens_the_shared_result():
    with visit(TODAY) as session:
        game = win(session)
        result = game.daily_result
        assert play(session, Action.RESTART, Action.SOLUTION, game.state.route[0]).daily_result == result
    with visit(at="2026-12-28T12:00+00") as session:
        assert session.game.daily_result == result
        assert win(session).daily_result == result


def test_any_other_board_comes_with_a_reminder_of_the_daily_once_the_player_has_played():
    def reminds(destination):
        with visit(destination) as session:
            return "daily waits" in str(session.game.log.lines)

    assert not reminds(YESTERDAY)
    with visit(SAMPLE) as session:
        play(session, "d")
    assert [reminds(YESTERDAY), reminds(BoardSpec()), reminds(TODAY)] == [True, True, False]
    with visit(TODAY) as session:
        win(session)
    assert not reminds(YESTERDAY)


def test_a_daily_won_while_the_clock_was_fast_is_not_among_the_days_won():
    with visit(date(2026, 12, 28), "2026-12-28T12:00+00:00") as session:
        win(session)
        assert records_of(session).days == {date(2026, 12, 28)}
    with visit(SAMPLE) as session:
        assert records_of(session).days == set()


def test_the_standing_follows_midnight_and_a_win_in_another_window():
    time = Time("2026-12-25T23:59+00")
    with visit(SAMPLE, time) as session, visit(TODAY, time) as other:
        win(other)
        session.save()
        assert (session.standing.daily_waits, session.standing.streaks.current) == (False, 1)
        time.passes(60)
        session.save()
        assert (session.standing.daily_waits, session.standing.today) == (True, date(2026, 12, 26))


def test_a_daily_that_is_won_while_the_file_is_locked_is_not_offered_again_and_is_saved_later():
    with visit(SAMPLE) as session:
        with locked():
            session.go_to(TODAY)
            win(session)
            session.go_to(board(SAMPLE))
            assert not session.standing.daily_waits
        session.save()
        assert session.standing.streaks.current == 1


def test_the_plain_game_prints_a_won_daily_above_the_replay():
    with visit(date(2026, 1, 5)) as session:
        win(session)
    with Terminal("daily", "--date", "2026-01-05", "--plain") as terminal:
        text = terminal.wait_for("Type a move").text
    assert 0 < text.index("2026-01-05: numbers easy, ★★★ in 0:00, played late") < text.index("Moves: 0")


# A won daily, as the full-screen game reopens it


def win_the_daily(route, *then):
    """It takes a minute, and another passes before the player leaves."""
    with visit(BoardSpec()):
        tamper(f"INSERT INTO dailies VALUES ('{TODAY}', '{to_code(board(SAMPLE))}', 1, NULL)")
    with visit(TODAY) as session:
        session.time.passes(60)
        play(session, route, *then)
        session.time.passes(60)


@pytest.mark.parametrize("route", [SAMPLE_ROUTE, LONG_WAY])
@pytest.mark.parametrize("then", [[], [Action.RESTART], [Action.RESTART, "ddd", Action.RESTART]])
def test_it_is_solved_by_the_route_of_its_record_and_nothing_is_recorded(route, then):
    win_the_daily(route, *then)
    before = stats()
    with visit(TODAY, full_screen=True) as session:
        assert (session.game.win.route, session.game.win.seconds) == (route, 60)
        session.time.passes(60)
        assert play(session, Action.UNDO, Action.REDO).win.seconds == 60
    assert stats() == before
    assert before["unfinished"] == []


@pytest.mark.parametrize("begun", ["d", Draw(Mark.LINK, (Edge(3, 0, Direction.DOWN),))])
def test_a_replay_under_way_resumes_and_does_not_mark_the_day_as_begun(begun):
    win_the_daily(SAMPLE_ROUTE, Action.RESTART, begun)
    with visit(TODAY, full_screen=True) as session:
        assert not session.game.state.won
        assert not session.standing.daily.begun


def test_a_longer_replay_gives_way_to_the_record():
    win_the_daily(SAMPLE_ROUTE, Action.RESTART, LONG_WAY)
    with visit(TODAY, full_screen=True) as session:
        assert session.game.win.route == SAMPLE_ROUTE


@pytest.mark.parametrize(
    ("route", "then", "moves"),
    [(LONG_WAY, [], 12), (SAMPLE_ROUTE, [Action.RESTART], 10), (LONG_WAY, [Action.RESTART], 0)],
)
def test_a_win_with_no_stored_route_is_shown_only_if_that_gives_no_better_route_away(route, then, moves):
    win_the_daily(route, *then)
    tamper("UPDATE wins SET route = NULL")
    with visit(TODAY, full_screen=True) as session:
        assert session.game.state.moves == moves
    assert len(stats()["history"]) == 1

import gc
import time
import weakref
from datetime import date
from itertools import product

import pytest

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.notation.codes import to_code
from maze_tui.progress.dailies import Daily
from maze_tui.rules.modes import Level, Mode
from maze_tui.storage.dailies import save_opened
from maze_tui.tui.actions import ACTIONS, COMMANDS
from tests.boards import LESSON, SAMPLE, SAMPLE_ROUTE, board, empty, play
from tests.storage.data_files import a_win, made
from tests.storage.visits import TODAY, tamper, visit, win
from tests.tui.player import playing

SIZES = [(40, 12), (80, 24)]
LINKS = {
    "Learn": "The order of gems",
    "Practice": "not tried yet",
    "Continue": "Unfinished games",
    "Calendar": "December 2026",
    "Records": "Past wins",
    "Open": "Type a board like",
    "Commands": "Search for commands",
}


def win_dailies(*days, on=None):
    for day in days:
        with visit(date(2026, 12, day), f"2026-12-{on or day}T12:00+00") as session:
            win(session)


@pytest.mark.parametrize("size", SIZES)
async def test_a_mode_level_and_size_by_arrows_and_enter(size):
    async with playing(size=size) as player:
        await player.press("escape", "down", "right", "down", "right", "s", *["left"] * 9, "right", "enter")
        assert "gems · medium · 6x7" in player.sees()
        await player.press("n", "m", "down", "right", "enter")
        assert "fill · easy · 5x5" in player.sees()
    async with playing(size=size) as player:
        await player.press("m", "down", "left", "enter")
        assert "gems · medium · 6x7" in player.sees()


@pytest.mark.parametrize("size", SIZES)
async def test_a_mode_and_level_by_mouse(size):
    async with playing(size=size) as player:
        for text in ("Home", "easy", "medium", "Classic"):
            await player.click_text(text)
        assert "classic · hard · 9x9" in player.sees()


@pytest.mark.parametrize("size", SIZES)
async def test_every_link_opens_by_keys_and_by_mouse(size):
    async with playing(size=size) as player:
        await player.press("m", "up")
        for label, shown in LINKS.items():
            await player.press("enter")
            assert shown in player.sees()
            await player.press("escape")
            await player.click_text(label)
            assert shown in player.sees()
            await player.press("escape", "right")


@pytest.mark.parametrize("size", SIZES)
async def test_a_cards_best_time_follows_its_level_and_new_wins(size):
    made(
        wins=[
            a_win(0, level="easy", seconds=42),
            a_win(1, level="medium", seconds=754, board=to_code(empty(7))),
        ]
    )
    async with playing(size=size) as player:
        await player.press("m")
        await player.wait_for("0:42", "#cards")
        assert player.sees("#cards").count(":") == 1
        await player.press("down", "down", "right")
        assert "12:34" in player.sees("ModeCard")
        await player.press("right")
        assert ":" not in player.sees("ModeCard")
        await player.press("enter")
        player.time.passes(9)
        await player.press(*player.app.game.board.solution.route)
        assert "New best" not in player.sees("WinCard")  # It is the level's first.
        await player.press("m")
        await player.wait_for("0:09", "ModeCard")
        await player.press("s", "down", "right", "enter", "m")
        assert player.sees("ModeCard").endswith("9x10")  # That time was on another size.


async def test_practice_lists_the_scores_and_points_at_the_rule_that_hints_were_needed_for():
    practice = [{"id": "a", "rule": "glance", "found": 0, "tried_at": "2026-12-01"}]
    made(wins=[a_win(0, stars=1, assisted=1, rules="count room")], practice=practice)
    async with playing() as player:
        await player.press("m")
        await player.click_text("Practice")
        assert "In order not tried yet Glance found 0 of 1" in player.sees("OptionList")
        await player.press("enter")
        assert "room" in player.sees("TitleBar").lower()


async def test_an_unfinished_game_can_be_chosen():
    with visit("*___/____") as session:
        play(session, "rr")
        session.go_to(board("*__/___"))
        play(session, "d")
    async with playing() as player:
        await player.press("m")
        await player.click_text("Continue 2")
        await player.click_text("2 moves")
        assert player.sees_board() == "XX*•/__•E"


async def test_the_daily_from_home_to_its_result_and_back_to_a_replay():
    win_dailies(23, 24)
    async with playing() as player:
        assert "Today's daily waits, with your streak of 2 at stake." in player.sees("MessageLog")
        await player.press("m")
        assert "streak 2, best 2" in player.sees()
        await player.press("enter")
        player.time.passes(67)
        await player.wait_for("8 gems left 1:07", "MoveCounter")
        await player.press("question_mark")
        player.time.passes(100)
        await player.press("escape", *player.app.game.board.solution.route)
        await player.click_text("p Share")
        assert (
            player.app.clipboard.splitlines()[0]
            == "Maze daily 2026-12-25: gems expert, ★★★ in 1:07, streak 3"
        )
    async with playing(TODAY) as player:
        assert "★ ★ ★ Perfect" in player.sees("WinCard")
        assert "Tomorrow: numbers hard" in player.sees("WinCard")
        assert "waits" not in player.sees()
        player.time.passes(100)
        await player.press("t")
        assert "8 gems left 1:07" in player.sees("MoveCounter")


async def test_a_won_daily_reopens_solved_from_the_calendar_with_no_word_of_tomorrow():
    win_dailies(24)
    async with playing() as player:
        await player.open("Calendar")
        await player.press("left", "enter")
        assert "Perfect" in player.sees("WinCard")
        assert "Tomorrow" not in player.sees()


async def test_home_and_the_calendar_name_the_board_that_a_daily_was_and_mark_it_as_begun():
    with visit(SAMPLE) as session:
        save_opened(session.library.database, Daily(TODAY, on_time=True), to_code(board(SAMPLE)))
        play(session, "d")
    tamper("UPDATE games SET level = 'easy'")
    async with playing("*_E") as player:
        await player.press("m")
        assert "classic easy · begun · · · · ~" in player.sees()
        await player.click_text("Calendar")
        assert "Friday 25: classic easy, begun" in player.sees()
        assert player.sees("#month").count("~") == 2  # The day, and the key.


@pytest.mark.parametrize("size", SIZES)
async def test_the_calendar_tells_late_wins_apart_and_opens_any_past_day(size):
    win_dailies(21)
    win_dailies(14, on=22)
    async with playing(size=size) as player:
        await player.press("m")
        await player.click_text("Calendar")
        on_time, late = ("21★3 22", "14+3 15") if size == (40, 12) else ("★★★", "+++")
        assert on_time in player.sees("#month")
        assert late in player.sees("#month")
        assert "☆" not in player.sees("#month")
        await player.press("right", "down", *["up"] * 4)
        assert "November 2026" in player.sees()
        await player.click_text("16")
        assert "daily · Mon 16 Nov" in player.sees()


@pytest.mark.parametrize(
    ("width", "week"), [(40, "★3 ★3 · · ○"), (50, "★★★ ★★★ · · ○"), (80, "★★★ ★★★ · · ○")]
)
async def test_home_shows_all_of_a_days_stars_and_that_the_clock_is_paused(width, week):
    win_dailies(21, 22)
    async with playing(size=(width, 24)) as player:
        await player.press("m")
        assert week in player.sees("DailyCard")
        assert player.sees("#heading") == "MAZE clock paused"


async def test_a_daily_of_another_year_shows_the_year():
    async with playing(date(2025, 12, 22)) as player:
        assert "daily · Mon 22 Dec 2025 ·" in player.sees("TitleBar")
        await player.open("Daily")
        assert "daily · Fri 25 Dec ·" in player.sees("TitleBar")


async def test_pause_in_the_palette_stops_the_clock():
    async with playing(TODAY) as player:
        await player.command("pause")
        assert "clock paused" in player.sees()
        player.time.passes(100)
        await player.press("escape")
        assert "0:00" in player.sees("MoveCounter")


async def test_settings_in_the_palette_finds_the_settings_and_no_action():
    async with playing(size=(80, 50)) as player:
        await player.press("ctrl+p", *"Settings")
        await player.wait_for("Dark theme")
        assert all(title in player.sees() for title in ("Coach", "Clock: hide", "Keys: vi"))
        assert "Choose a lesson" not in player.sees()


async def test_a_reopened_home_looks_as_a_new_one_does():
    def picture(player):
        strips = player.app.screen._compositor.render_strips()
        return [
            [(char, style.color, style.bgcolor, style.reverse) for text, style, _ in strip for char in text]
            for strip in strips
        ]

    async with playing(size=(60, 18), theme="maze-light", whole_cells=True) as player:
        await player.press("m")
        new = picture(player)
    async with playing(size=(100, 36), theme="maze-dark", whole_cells=False) as player:
        await player.press("m", "down", "right", "down", "right", "escape")
        player.app.configure(player.app.settings.replace(theme="maze-light", whole_cells=True))
        await player.pilot.resize_terminal(60, 18)
        await player.press("m")
        await player.wait_until(lambda: picture(player) == new)


async def test_on_a_slow_disk_enter_still_skips_a_daily_that_another_window_has_won(monkeypatch):
    win_dailies(18, on=24)
    async with playing() as player:
        await player.press(*SAMPLE_ROUTE)
        assert "Today's daily" in player.sees("WinCard")
        win_dailies(25)
        write = player.app.library.database.write

        def write_slowly(change):
            def slow_change(file):
                time.sleep(0.3)
                return change(file)

            return write(slow_change)

        monkeypatch.setattr(player.app.library.database, "write", write_slowly)
        await player.press("enter")
        assert ("daily" in player.sees("TitleBar"), "Moves: 0" in player.sees()) == (False, True)


async def test_a_first_game_is_offered_nothing_but_the_board_and_its_win_leads_to_gems():
    async with playing() as player:
        assert "daily" not in player.sees()
        await player.press("enter", *SAMPLE_ROUTE)
        assert "Lesson: the order of gems" in player.sees("WinCard")
        await player.press("enter")
        assert "Take every $" in player.sees()
    async with playing() as player:
        assert "Reach the exit" not in player.sees()


async def test_enter_leads_a_newcomer_to_a_fill_lesson_that_has_them_draw_and_says_all_its_words():
    async with playing(None) as player:
        for title in ("Lesson: the order of gems", "gems · easy", "Lesson: count"):
            await player.press(*player.app.game.board.solution.route, "enter")
            assert title in player.sees("TitleBar")
        assert "then Space and an arrow." in player.sees("Banner")
        await player.drag((0, 3), (0, 4))
        assert "link the two lit squares as well." in player.sees("Banner")
        await player.drag((0, 4), (1, 4))
        assert "the route walks itself." in player.sees("Banner")


async def test_a_level_chosen_before_its_lessons_opens_and_names_the_first_of_them():
    async with playing() as player:
        await player.press("m", "enter")
        assert "daily · Fri 25 Dec" in player.sees()
        assert 'The lesson "the order of gems"' in player.sees("MessageLog")


@pytest.mark.parametrize(
    ("helped", "daily_won", "offer", "next_board"),
    [
        (False, False, "Next: medium", "gems · medium"),
        (True, False, "Today's daily", "daily · Fri 25 Dec"),
        (True, True, "New board", "gems · easy"),
    ],
)
async def test_each_win_offers_one_next_step(helped, daily_won, offer, next_board):
    win_dailies(18, *[25] if daily_won else [])
    with visit(LESSON[2]) as session:
        win(session)
    async with playing(BoardSpec(Mode.GEMS, Level.EASY)) as player:
        route = player.app.game.board.solution.route
        await player.press(*["b", "enter"] if helped else [])
        await player.press(*route)
        assert f"Enter {offer}" in player.sees("WinCard")
        await player.press("enter")
        assert (next_board in player.sees(), "Moves: 0" in player.sees()) == (True, True)


async def test_the_palette_lists_every_action_and_setting_for_the_arrows_alone():
    async with playing(size=(80, 70)) as player:
        await player.press("ctrl+p")
        seen = ""
        for _ in range(len(ACTIONS) + 15):
            await player.press("down")
            seen += player.sees()
        labels = [action.label for action in ACTIONS if action != COMMANDS]
        assert [
            name for name in [*labels, "Coach", "Step back", "Keys: vi", "Theme"] if name not in seen
        ] == []


async def test_the_palette_marks_only_the_keys_in_use():
    async with playing(keys="vi") as player:
        await player.press("ctrl+p", *"Keys:")
        await player.wait_for("Keys: vi (in use)")
        assert player.sees().count("Keys: ") > 2
        assert player.sees().count("(in use)") == 1


async def test_an_action_from_the_palette_reaches_the_game_from_home():
    async with playing() as player:
        await player.press("d", "m")
        await player.command("Try again")
        assert "Moves: 0" in player.sees()


async def test_a_setting_makes_a_step_back_an_undo():
    async with playing() as player:
        await player.command("Step back")
    async with playing(SAMPLE) as player:
        await player.press("d", "d", "u")
        assert ("Moves: 1" in player.sees(), "Illegal" in player.sees()) == (True, False)


@pytest.mark.parametrize("size", [(40, 12), (60, 20), (80, 24)])
async def test_all_four_cards_are_whole(size):
    async with playing(size=size) as player:
        await player.press("m", "down", "left", "down", "right")
        shown = player.sees("#cards")
        assert all(word in shown for word in ("Classic", "Gems", "Fill", "Numbers", "medium"))
        assert shown.count("‹") - shown.count("‹3›") == 4
        assert "…" not in shown


@pytest.mark.parametrize("name", ["Home", "Help", "Records", "Open a board"])
async def test_closed_screens_do_not_pile_up_in_memory(name):
    async with playing() as player:
        opened = weakref.WeakSet()
        for _ in range(4):
            await player.open(name)
            opened.add(player.app.screen)
            await player.press("escape")
        gc.collect()
        assert len(opened) <= 2  # A timer may hold the latest for a moment.


async def test_the_lessons_are_listed_as_they_are_met_and_have_no_numbers():
    async with playing() as player:
        await player.open("Learn")
        listed = player.sees("OptionList")
        assert listed.startswith(
            "The trail The order of gems Count No loop Numbers and walls In order Glance When"
        )
        await player.press("down", "down", "enter")
        assert "Lesson: count" in player.sees("TitleBar")


async def test_todays_daily_from_a_friends_shared_result_is_the_daily_and_adds_to_the_streak(tmp_path):
    with visit(TODAY, path=tmp_path / "friend.sqlite3") as friend:
        result = win(friend).shared_result
    win_dailies(24)
    async with playing() as player:
        await player.open("Open a board")
        await player.paste(result)
        await player.press("enter")
        assert "daily · Fri 25 Dec" in player.sees("TitleBar")
        await player.press(*player.app.game.board.solution.route)
        assert "Streak: 2 days" in player.sees("WinCard")
        await player.press("m")
        assert "streak 2, best 2" in player.sees("DailyCard")


@pytest.mark.parametrize("size", SIZES)
async def test_a_click_that_misses_a_level_by_a_cell_deals_no_board(size):
    async with playing(size=size) as player:
        await player.press("m")
        level = player.app.screen.query("Stepper")[1].region
        for x, y in product((level.x - 1, level.x + 4, level.right), (level.y - 1, level.y, level.y + 1)):
            await player.click((x, y))
            assert "clock paused" in player.sees()


async def test_a_size_is_chosen_by_mouse():
    async with playing() as player:
        for text in ("Home", "Size", "› columns", "› columns", "› rows", "Enter Play"):
            await player.click_text(text)
        assert "classic · easy · 6x7" in player.sees()


async def test_home_has_commands_once_and_no_caption_touches_the_side_of_its_card():
    async with playing() as player:
        await player.press("m", "down", "right", "down", "left")
        assert player.sees().count("Commands") == 1
        assert "Your trail costs dear" in player.sees("ModeCard:focus-within")
        for card in player.app.screen.query("CardTitle"):
            rows = player.screen_lines()[card.region.y : card.region.bottom]
            assert {row[card.region.x] + row[card.region.right - 1] for row in rows} == {"  "}


@pytest.mark.parametrize(("keys", "left_at"), [("", "Moves: 0"), ("m", "Calendar")])
async def test_screens_chosen_from_the_palette_do_not_pile_up(keys, left_at):
    async with playing() as player:
        await player.press(*keys)
        for name in ("Records", "Records"):
            await player.command(name)
        await player.press("escape")
        assert left_at in player.sees()


async def test_home_shows_that_the_coach_has_been_switched_on():
    async with playing() as player:
        await player.press("m")
        await player.command("Records")
        await player.command("Coach")
        assert player.sees("#heading") == "MAZE clock paused · coach on"


async def test_the_palette_finds_an_action_by_a_word_of_its_help():
    async with playing() as player:
        await player.command("create")
        assert "open a board" in player.sees("#heading")

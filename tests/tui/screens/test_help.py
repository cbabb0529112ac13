from unittest.mock import patch

import pytest

from maze_tui.rules.modes import MODES
from maze_tui.tui.actions import ACTIONS
from maze_tui.tui.app import MazeApp
from tests.boards import LESSON
from tests.tui.player import playing

TALL = (80, 70)


async def test_the_help_leads_with_the_goal_and_a_few_keys_and_has_the_rest_under_headings():
    async with playing(size=TALL) as player:
        await player.press("?")
        text = player.sees("VerticalScroll")
    lead, _, rest = text.partition("Rules and stars")
    assert lead.startswith("Reach the exit in as few moves as you can. * you")
    assert lead.count(".") == 1
    assert all(words in lead for words in ("arrows lrud Move", "Undo", "A hint", "Save and quit"))
    assert 0 < rest.index("Moving") < rest.index("The pencil") < rest.index("Ctrl+Z Suspend")
    assert all(text.count(action.help) == 1 for action in ACTIONS if action.keys)


@pytest.mark.parametrize("lesson", [LESSON[2], LESSON[4], LESSON[9]], ids=lambda lesson: lesson.title)
async def test_in_a_lesson_the_goal_is_said_once(lesson):
    async with playing(lesson, size=TALL) as player:
        await player.press("?")
        text = player.sees("VerticalScroll")
    assert text.count(MODES[lesson.mode].goal[:11]) == 1
    assert lesson.text.partition(". ")[2] in text


async def test_ctrl_z_is_not_listed_in_a_browser():
    async with playing(size=TALL) as player:
        with patch.object(MazeApp, "is_web", True):
            await player.press("?")
        assert "Ctrl+P" in player.sees()
        assert "Ctrl+Z" not in player.sees()

"""Which lessons have been finished."""

from maze_tui.storage.database import Database


def finished_lessons(database: Database) -> set[int]:
    return {number for (number,) in database.read("SELECT number FROM lessons") or ()}


def finish_lesson(database: Database, number: int) -> None:
    database.execute(("lesson", number), "INSERT OR IGNORE INTO lessons VALUES (?)", number)

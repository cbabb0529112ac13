"""The `practice` table: a row for each position that was tried."""

import os
from datetime import datetime

from maze_tui.engine.reasoning.deduction import Rule
from maze_tui.progress.skills import PRACTICE_RULES, Score
from maze_tui.storage.database import Database


def save_position(database: Database, rule: Rule, found: bool, now: datetime) -> None:
    # The random id is what keeps an import from adding a row twice.
    row = os.urandom(8).hex(), rule.slug, found, now.isoformat()
    database.queue("INSERT OR IGNORE INTO practice VALUES (?, ?, ?, ?)", *row)


def load_scores(database: Database) -> dict[Rule, Score]:
    """The score of each rule that has been practised, easiest first."""
    rows = database.rows("SELECT rule, count(*), sum(found = 1) FROM practice GROUP BY rule")
    scores = {slug: Score(tried, found) for slug, tried, found in rows}
    return {rule: scores[rule.slug] for rule in PRACTICE_RULES if rule.slug in scores}

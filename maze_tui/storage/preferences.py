"""Settings, stored one to a row, so that two games can each change a different one."""

from contextlib import suppress

from maze_tui.engine.levels import Deal, Level
from maze_tui.rules.puzzle import Mode
from maze_tui.settings import KEY_SETS, Settings
from maze_tui.storage.database import Database


def read_preferences(database: Database) -> dict[str, str]:
    return {name: str(value) for name, value in database.read("SELECT name, value FROM settings")}


def write_preference(database: Database, name: str, value: str) -> None:
    database.write(name, "INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def load_settings(database: Database) -> Settings:
    """Whatever is missing or makes no sense takes its default."""
    stored, default = read_preferences(database), Settings()
    kind, keys = default.kind, stored.get("keys", "")
    with suppress(ValueError):
        mode, level, height, width = stored.get("kind", "").split()
        kind = Deal(Mode(mode), Level(level), int(height), int(width))
    return Settings(
        kind, stored.get("coach") == "on", keys if keys in KEY_SETS else default.keys, stored.get("theme", "")
    )


def save_changes(database: Database, before: Settings, after: Settings) -> None:
    for name, value in _as_text(after).items() - _as_text(before).items():
        write_preference(database, name, value)


def _as_text(settings: Settings) -> dict[str, str]:
    kind = settings.kind
    return {
        "kind": f"{kind.mode} {kind.level} {kind.height} {kind.width}",
        "coach": "on" if settings.coach else "off",
        "keys": settings.keys,
        "theme": settings.theme,
    }

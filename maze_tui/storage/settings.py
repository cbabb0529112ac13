"""Settings, stored one to a row, so that two games can each change a different one."""

from contextlib import suppress

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.rules.modes import Level
from maze_tui.rules.puzzle import Mode
from maze_tui.settings import KEY_SETS, Settings
from maze_tui.storage.database import Database


def read_settings(database: Database) -> dict[str, str]:
    return {name: str(value) for name, value in database.read("SELECT name, value FROM settings") or ()}


def write_setting(database: Database, name: str, value: str) -> None:
    database.execute(("setting", name), "INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)


def load_settings(database: Database) -> Settings:
    """Whatever is missing or makes no sense takes its default."""
    stored, default = read_settings(database), Settings()
    spec, keys = default.spec, stored.get("keys", "")
    with suppress(ValueError):
        mode, level, height, width = stored.get("kind", "").split()
        spec = BoardSpec(Mode(mode), Level(level), int(height), int(width))
    return Settings(
        spec, stored.get("coach") == "on", keys if keys in KEY_SETS else default.keys, stored.get("theme", "")
    )


def save_changes(database: Database, before: Settings, after: Settings) -> None:
    for name, value in _as_text(after).items() - _as_text(before).items():
        write_setting(database, name, value)


def _as_text(settings: Settings) -> dict[str, str]:
    spec = settings.spec
    return {
        "kind": f"{spec.mode} {spec.level} {spec.height} {spec.width}",
        "coach": "on" if settings.coach else "off",
        "keys": settings.keys,
        "theme": settings.theme,
    }

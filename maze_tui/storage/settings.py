"""Settings, stored one to a row, so that two games can each change a different one."""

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
    spec, keys = _read_spec(stored.get("kind", "")) or default.spec, stored.get("keys", "")
    others = (_read_spec(stored.get(f"kind {mode}", "")) for mode in Mode)
    return Settings(
        spec,
        coach=stored.get("coach") == "on",
        keys=keys if keys in KEY_SETS else default.keys,
        theme=stored.get("theme", ""),
        step_back_undoes=stored.get("step back") == "on",
        other_specs=frozenset(other for other in others if other and other.mode != spec.mode),
    )


def save_changes(database: Database, before: Settings, after: Settings) -> None:
    for name, value in _as_text(after).items() - _as_text(before).items():
        write_setting(database, name, value)


def _as_text(settings: Settings) -> dict[str, str]:
    return {
        "kind": _spec_text(settings.spec),
        "coach": "on" if settings.coach else "off",
        "keys": settings.keys,
        "theme": settings.theme,
        "step back": "on" if settings.step_back_undoes else "off",
        **{f"kind {spec.mode}": _spec_text(spec) for spec in settings.other_specs},
    }


def _spec_text(spec: BoardSpec) -> str:
    return f"{spec.mode} {spec.level} {spec.height} {spec.width}"


def _read_spec(text: str) -> BoardSpec | None:
    try:
        mode, level, height, width = text.split()
        return BoardSpec(Mode(mode), Level(level), int(height), int(width))
    except ValueError:
        return None

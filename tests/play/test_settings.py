from msgspec.structs import fields

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.settings import Settings
from maze_tui.rules.modes import Level, Mode
from tests.boards import SAMPLE
from tests.storage.visits import visit

GEMS, FILL = BoardSpec(Mode.GEMS, Level.HARD, 7, 8), BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)


def test_each_mode_remembers_its_last_level_and_size():
    settings = Settings(FILL).choosing(BoardSpec.preset(Mode.GEMS, Level.EASY)).choosing(GEMS)
    assert settings.spec_for(Mode.GEMS) == GEMS
    assert settings.spec_for(Mode.FILL) == FILL
    assert settings.spec_for(Mode.CLASSIC) == BoardSpec.preset(Mode.CLASSIC, Level.EASY)
    assert settings.other_specs == {FILL}


def test_every_setting_is_saved():
    settings = Settings(
        GEMS,
        coach=True,
        keys="wasd",
        theme="nord",
        step_back_undoes=True,
        other_specs=frozenset({FILL}),
        hide_clock=True,
        whole_cells=True,
    )
    assert all(getattr(settings, field.name) != field.default for field in fields(Settings))
    with visit(SAMPLE) as session:
        session.configure(settings)
    with visit(SAMPLE) as session:
        assert session.settings == settings

from maze_tui.engine.dealing.spec import BoardSpec
from maze_tui.play.settings import Settings
from maze_tui.rules.modes import Level, Mode
from tests.storage.visits import visit

GEMS, FILL = BoardSpec(Mode.GEMS, Level.HARD, 7, 8), BoardSpec(Mode.FILL, Level.MEDIUM, 6, 7)


def test_each_mode_remembers_its_last_level_and_size():
    settings = Settings(FILL).choosing(BoardSpec.preset(Mode.GEMS, Level.EASY)).choosing(GEMS)
    assert settings.spec_for(Mode.GEMS) == GEMS
    assert settings.spec_for(Mode.FILL) == FILL
    assert settings.spec_for(Mode.CLASSIC) == BoardSpec.preset(Mode.CLASSIC, Level.EASY)
    assert settings.other_specs == {FILL}


def test_every_setting_is_saved():
    settings = Settings(GEMS, True, "wasd", "nord", step_back_undoes=True, other_specs=frozenset({FILL}))
    with visit() as controller:
        controller.configure(settings)
    with visit() as controller:
        assert controller.settings == settings

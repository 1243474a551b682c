"""What each shipped game declares about itself."""

import pkgutil

import pytest

from gamecore.registry import DATA, GAMES

every_game = pytest.mark.parametrize("name", [name for name in GAMES.names() if (DATA / name).is_dir()])


@every_game
def test_no_step_can_be_changed_because_copies_of_a_state_share_them(name):
    assert [step for step in GAMES.find(name).step_types if not step.__struct_config__.frozen] == []
    assert GAMES.find(name).options_type.__struct_config__.frozen


@every_game
def test_every_part_that_a_game_names_can_be_imported(name):
    state = GAMES.find(name)
    parts = [state._panels, state._syllabus, state._player_aid, state._judge, state._features, state._editor]
    for part in (*parts, *state._bots.values(), *state._calculators.values()):
        assert pkgutil.resolve_name(part)
    assert "heuristic" in state._bots and "score" in state._calculators
    assert all(key.islower() for key in state._calculators)
    rules = pkgutil.resolve_name(f"gamecore.games.{name}.rules")
    assert all(hasattr(rules, exported) for exported in rules.__all__)

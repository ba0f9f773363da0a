import pytest

from tests.golden import GAMES, path_of, story


@pytest.mark.parametrize(("name", "crew"), GAMES)
def test_a_recorded_game_replays_word_for_word(name, crew):
    assert story(name, crew) == path_of(name, crew).read_text(encoding="utf-8")

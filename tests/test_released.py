from pathlib import Path

from tests.released import facts


def test_all_that_was_released_is_still_there():
    now, releases = set(facts()), sorted(Path(__file__).with_name("released").glob("*.txt"))
    assert releases
    for release in releases:
        assert sorted(set(release.read_text(encoding="utf-8").splitlines()) - now) == []

"""An open file with no browser: what reaches the disk, and which games are played."""

import asyncio
import functools
from pathlib import Path

import pytest

from martians_sim import compare, load_scenario, simulate
from martians_sim.errors import InputError
from martians_sim.files.merging import merged
from martians_sim.workbench import history
from martians_sim.workbench.open_scenario import OpenScenario
from martians_sim.workbench.workspace import Workspace
from tests.workbench.pages import MISSION


def on_a_loop(test):
    @functools.wraps(test)
    def run(opened, **fixtures):
        async def whole():
            try:
                await asyncio.wait_for(test(opened, **fixtures), 120)
            finally:
                await opened.close()

        asyncio.run(whole())

    return run


@pytest.fixture
def opened(request, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return OpenScenario(
        Workspace(tmp_path), write(getattr(request, "param", MISSION), "leak.toml").name
    )


def sols(count):
    return lambda editor: editor.set(("sols",), count)


async def until(opened, holds):
    async for _ in opened.changes():
        if holds():
            return


@on_a_loop
async def test_a_burst_of_edits_plays_only_the_last(opened):
    await asyncio.gather(*(opened.edit("Sols", sols(n), "slider", 0.01) for n in range(5, 15)))
    await until(opened, opened.run)
    assert [each.draft.text.count("= 14 ") for each in opened.history.versions] == [0, 1]
    assert set(opened.runner.figures) <= {
        each.checked(opened.view).rules for each in opened.history.versions
    }
    assert opened.run().to_json() | {"veteran": None} == simulate("leak.toml", seed=1).to_json()


@on_a_loop
async def test_typing_that_goes_on_for_long_is_one_edit(opened, monkeypatch):
    monkeypatch.setattr(history, "_SAME_EDIT_SECONDS", 1)
    await opened.edit("1", sols(1), "field")
    await opened.edit("12", sols(12), "field", delay=1.1)
    assert [each.label for each in opened.history.versions[1:]] == ["12"]


@on_a_loop
async def test_there_is_no_run_while_an_edit_waits(opened):
    await until(opened, opened.run)
    edit = asyncio.create_task(opened.edit("Sols", sols(2), "field", 0.05))
    await asyncio.sleep(0)
    assert opened.run() is None
    await edit


@on_a_loop
async def test_a_first_estimate_and_its_difference_are_provisional(opened, monkeypatch):
    await until(opened, opened.run)
    monkeypatch.setattr(opened.runner, "_settle", lambda *_: None)
    await opened.edit("Sols", sols(5))
    await until(opened, lambda: opened.figures().batch)
    own, pinned = opened.figures(), opened.figures(opened.history.pinned)
    assert (own.batch.is_provisional, own.change_from(pinned).is_provisional) == (True, True)
    assert opened.run() is None


@on_a_loop
async def test_the_figure_narrows_while_it_is_in_view_and_the_difference_stays_the_gap(opened):
    before = load_scenario("leak.toml")
    await opened.edit("Sols", sols(5))
    await until(opened, lambda: opened.figures().veteran)
    own, pinned = opened.figures(), opened.figures(opened.history.pinned)
    first = own.settled
    assert (
        own.change_from(pinned).difference
        == compare(before, "leak.toml", seed=1).variants[1].difference
    )

    opened.viewers.add("a tab")
    await until(
        opened, lambda: own.settled is not first and own.settled.groups == pinned.settled.groups
    )
    opened.runner.stop()
    asked = {"seed": 1, "groups": own.settled.groups, "games": own.settled.tallies.games}
    variants = compare(before, "leak.toml", **asked).variants
    assert own.settled.level.margin < first.level.margin
    assert [pinned.settled.level, own.settled.level] == [each.measured.mean for each in variants]
    assert own.change_from(pinned).difference == variants[1].difference

    await opened.edit("Sols", sols(3))
    await until(opened, opened.run)
    opened.runner.stop()
    gap = opened.figures().settled.level.value - pinned.settled.level.value
    assert opened.figures().change_from(pinned).difference.value == pytest.approx(gap)


@pytest.mark.parametrize("opened", ["", "sols = "], indirect=True)
@on_a_loop
async def test_the_pin_moves_to_the_first_version_that_can_be_played(opened):
    await opened.edit_text(lambda: opened.now.draft.text, MISSION)
    await opened.edit("Sols", sols(5))
    assert opened.history.pinned.draft.text == MISSION


@on_a_loop
async def test_an_edit_builds_on_what_another_editor_has_just_saved(opened):
    theirs = MISSION.replace("pawns = 3", "pawns = 2")
    opened.file.path.write_text(theirs)
    await opened.edit("Sols", sols(5))
    assert opened.file.text() == theirs.replace("= 4 ", "= 5 ")
    assert (len(opened.history.versions), opened.conflicts.open) == (3, [])


@on_a_loop
async def test_what_another_editor_saves_the_instant_after_an_edit_shows_up(opened, monkeypatch):
    def write_in_turn(text, write=opened.file.write):
        write(text)
        write(text.replace("pawns = 3", "pawns = 2"))

    monkeypatch.setattr(opened.file, "write", write_in_turn)
    await opened.edit("Sols", sols(5))
    await until(opened, lambda: opened.history.current.label == "Changed in another editor")
    assert opened.now.draft.text == MISSION.replace("pawns = 3", "pawns = 2").replace(
        "= 4 ", "= 5 "
    )


@on_a_loop
async def test_typed_text_is_merged_with_another_editors(opened):
    opened.file.path.write_text(MISSION.replace("pawns = 3", "pawns = 2"))
    await opened.edit_text(lambda: MISSION, MISSION.replace("= 4 ", "= 5 "))
    assert opened.file.text() == MISSION.replace("pawns = 3", "pawns = 2").replace("= 4 ", "= 5 ")


@on_a_loop
async def test_when_both_change_one_line_the_other_is_kept_beside_the_file(opened):
    mine, theirs = (MISSION.replace("= 4 ", f"= {n} ") for n in (5, 6))
    opened.file.path.write_text(theirs)
    await opened.edit_text(lambda: MISSION, mine)
    assert (opened.file.text(), opened.conflicts.open[0].copy.read_text()) == (mine, theirs)


@on_a_loop
async def test_bringing_back_an_edit_keeps_what_both_have_done_since(opened):
    def named(name):
        return lambda editor: editor.set(("name",), name)

    await opened.edit("Name", named("One"))
    opened.file.path.write_text(theirs := f'{MISSION}\n[[events]]\nname = "Storm"\nsol = 2\n')
    await opened.edit("Name", named("Two"))
    restarted = OpenScenario(opened.file.workspace, opened.file.name)
    copy = await restarted.bring_back(*restarted.conflicts.open)
    await restarted.close()
    assert opened.file.text() == theirs.replace("Leak", "One")
    assert copy.read_text() == theirs.replace("Leak", "Two")
    assert OpenScenario(opened.file.workspace, opened.file.name).conflicts.open == []


@on_a_loop
async def test_an_edit_that_cannot_be_written_is_kept_until_it_can(opened, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as held:
        held.setattr(Path, "replace", refuse)
        await opened.edit("Sols", sols(5))
        assert "Access is denied" in opened.write_error
        assert (opened.file.text(), opened.now.scenario.spec.sols) == (MISSION, 5)
    await until(opened, lambda: not opened.write_error)
    assert opened.file.text() == MISSION.replace("= 4 ", "= 5 ")


@on_a_loop
async def test_an_editor_that_saves_over_an_undo_is_noticed(opened):
    await opened.edit("Sols", sols(9))
    theirs = opened.file.text().replace("pawns = 3", "pawns = 2")
    await opened.go_to(lambda versions: versions.previous())
    opened.file.path.write_text(theirs)
    await opened.read_again()
    await opened.bring_back(*opened.conflicts.open)
    assert opened.file.text() == MISSION.replace("pawns = 3", "pawns = 2")


@on_a_loop
async def test_the_encoding_the_line_ends_and_the_mode_are_kept(opened):
    def saved(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    opened.file.path.write_bytes(saved(MISSION))
    opened.file.path.chmod(0o640)
    await opened.edit("Sols", sols(5))
    assert opened.file.path.read_bytes() == saved(MISSION.replace("= 4 ", "= 5 "))
    assert opened.file.path.stat().st_mode & 0o777 == 0o640


@on_a_loop
async def test_a_file_that_cannot_be_read_is_not_written_over(opened):
    opened.file.path.write_bytes(b"\0\1\2")
    with pytest.raises(InputError, match="not a text file"):
        await opened.edit("Sols", sols(5))
    assert (opened.file.path.read_bytes(), opened.run()) == (b"\0\1\2", None)


@on_a_loop
async def test_a_deleted_file_is_noticed_and_an_edit_brings_it_back(opened):
    opened.file.path.unlink()
    await until(opened, lambda: "moved or deleted" in opened.read_error)
    await opened.edit("Sols", sols(5))
    assert (opened.file.text(), opened.read_error) == (MISSION.replace("= 4 ", "= 5 "), "")


@on_a_loop
async def test_a_sheet_that_was_missing_is_noticed_when_it_comes(opened, write):
    await opened.edit_text(lambda: MISSION, f'decks.event = "cards.csv"\n{MISSION}')
    assert "no file" in opened.now.errors[0].message
    write("name,copies\nCalm,2\n", "cards.csv")
    await until(opened, lambda: opened.now.scenario)


@on_a_loop
async def test_an_edit_after_going_back_keeps_the_other_branch(opened, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 4)
    for count in (5, 6):
        await opened.edit(f"{count}", sols(count))
    first, _, six = opened.history.versions
    await opened.go_to(lambda _: first)
    for count in (7, 8):
        await opened.edit(f"{count}", sols(count))
    assert [each.label for each in opened.history.versions[1:]] == ["6", "7", "8"]
    await opened.go_to(lambda _: six)
    assert (load_scenario("leak.toml").spec.sols, six.parent) == (6, first)


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A b c", "a b C", "A b C"),
        ("A b c", "a B c", "A B c"),
        ("b c", "a b c d", "b c d"),
        ("a B c", "a B c", "a B c"),
        ("a B c", "a c", "a B c!"),
        ("a b c x", "A b c y", "A b c x!"),
    ],
)
def test_lines_are_merged_and_mine_win_a_clash(mine, theirs, both):
    texts = [each.replace(" ", "\n") for each in ("a b c", mine, theirs, both)]
    assert merged(*texts[:3]) == (texts[3].rstrip("!"), both.endswith("!"))

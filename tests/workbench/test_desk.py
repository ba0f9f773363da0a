"""An open file with no browser: what reaches the disk, and which games are played."""

import asyncio
import functools
from pathlib import Path

import pytest

from martians_sim import compare, load_scenario, simulate
from martians_sim.errors import InputError
from martians_sim.files.merging import merged
from martians_sim.workbench import history
from martians_sim.workbench.desk import Desk
from martians_sim.workbench.workspace import Workspace
from tests.workbench.pages import MISSION


def on_a_loop(test):
    @functools.wraps(test)
    def run(desk, **fixtures):
        async def whole():
            try:
                await asyncio.wait_for(test(desk, **fixtures), 120)
            finally:
                await desk.close()

        asyncio.run(whole())

    return run


@pytest.fixture
def desk(request, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(Workspace(tmp_path), write(getattr(request, "param", MISSION), "leak.toml").name)


def sols(count):
    return lambda editor: editor.set(("sols",), count)


async def until(desk, holds):
    async for _ in desk.changes():
        if holds():
            return


@on_a_loop
async def test_a_burst_of_edits_plays_only_the_last(desk):
    await asyncio.gather(*(desk.edit("Sols", sols(n), "slider", 0.01) for n in range(5, 15)))
    await until(desk, desk.run)
    assert [each.draft.text.count("= 14 ") for each in desk.history.versions] == [0, 1]
    assert set(desk.monitor.figures) <= {
        each.checked(desk.view).rules for each in desk.history.versions
    }
    assert desk.run().to_json() | {"veteran": None} == simulate("leak.toml", seed=1).to_json()


@on_a_loop
async def test_typing_that_goes_on_for_long_is_one_edit(desk, monkeypatch):
    monkeypatch.setattr(history, "_SAME_BREATH", 1)
    await desk.edit("1", sols(1), "field")
    await desk.edit("12", sols(12), "field", delay=1.1)
    assert [each.label for each in desk.history.versions[1:]] == ["12"]


@on_a_loop
async def test_there_is_no_run_while_an_edit_waits(desk):
    await until(desk, desk.run)
    edit = asyncio.create_task(desk.edit("Sols", sols(2), "field", 0.05))
    await asyncio.sleep(0)
    assert desk.run() is None
    await edit


@on_a_loop
async def test_a_first_look_and_its_difference_are_provisional(desk, monkeypatch):
    await until(desk, desk.run)
    monkeypatch.setattr(desk.monitor, "_settle", lambda *_: None)
    await desk.edit("Sols", sols(5))
    await until(desk, lambda: desk.figures().look)
    own, pinned = desk.figures(), desk.figures(desk.history.pinned)
    assert (own.look.is_provisional, own.change_from(pinned).is_provisional) == (True, True)
    assert desk.run() is None


@on_a_loop
async def test_the_figure_narrows_while_it_is_in_view_and_the_difference_stays_the_gap(desk):
    before = load_scenario("leak.toml")
    await desk.edit("Sols", sols(5))
    await until(desk, lambda: desk.figures().veteran)
    own, pinned = desk.figures(), desk.figures(desk.history.pinned)
    first = own.settled
    assert (
        own.change_from(pinned).difference
        == compare(before, "leak.toml", seed=1).variants[1].difference
    )

    desk.viewers.add("a tab")
    await until(
        desk, lambda: own.settled is not first and own.settled.groups == pinned.settled.groups
    )
    desk.monitor.stop()
    asked = {"seed": 1, "groups": own.settled.groups, "games": own.settled.tallies.games}
    variants = compare(before, "leak.toml", **asked).variants
    assert own.settled.level.margin < first.level.margin
    assert [pinned.settled.level, own.settled.level] == [each.measured.mean for each in variants]
    assert own.change_from(pinned).difference == variants[1].difference

    await desk.edit("Sols", sols(3))
    await until(desk, desk.run)
    desk.monitor.stop()
    gap = desk.figures().settled.level.value - pinned.settled.level.value
    assert desk.figures().change_from(pinned).difference.value == pytest.approx(gap)


@pytest.mark.parametrize("desk", ["", "sols = "], indirect=True)
@on_a_loop
async def test_the_pin_moves_to_the_first_version_that_can_be_played(desk):
    await desk.edit_text(lambda: desk.now.draft.text, MISSION)
    await desk.edit("Sols", sols(5))
    assert desk.history.pinned.draft.text == MISSION


@on_a_loop
async def test_an_edit_builds_on_what_another_editor_has_just_saved(desk):
    theirs = MISSION.replace("pawns = 3", "pawns = 2")
    desk.file.path.write_text(theirs)
    await desk.edit("Sols", sols(5))
    assert desk.file.text() == theirs.replace("= 4 ", "= 5 ")
    assert (len(desk.history.versions), desk.conflicts.open) == (3, [])


@on_a_loop
async def test_what_another_editor_saves_the_instant_after_an_edit_shows_up(desk, monkeypatch):
    def write_in_turn(text, write=desk.file.write):
        write(text)
        write(text.replace("pawns = 3", "pawns = 2"))

    monkeypatch.setattr(desk.file, "write", write_in_turn)
    await desk.edit("Sols", sols(5))
    await until(desk, lambda: desk.history.current.label == "Changed in another editor")
    assert desk.now.draft.text == MISSION.replace("pawns = 3", "pawns = 2").replace("= 4 ", "= 5 ")


@on_a_loop
async def test_typed_text_is_merged_with_another_editors(desk):
    desk.file.path.write_text(MISSION.replace("pawns = 3", "pawns = 2"))
    await desk.edit_text(lambda: MISSION, MISSION.replace("= 4 ", "= 5 "))
    assert desk.file.text() == MISSION.replace("pawns = 3", "pawns = 2").replace("= 4 ", "= 5 ")


@on_a_loop
async def test_when_both_change_one_line_the_other_is_kept_beside_the_file(desk):
    mine, theirs = (MISSION.replace("= 4 ", f"= {n} ") for n in (5, 6))
    desk.file.path.write_text(theirs)
    await desk.edit_text(lambda: MISSION, mine)
    assert (desk.file.text(), desk.conflicts.open[0].copy.read_text()) == (mine, theirs)


@on_a_loop
async def test_bringing_back_an_edit_keeps_what_both_have_done_since(desk):
    def named(name):
        return lambda editor: editor.set(("name",), name)

    await desk.edit("Name", named("One"))
    desk.file.path.write_text(theirs := f'{MISSION}\n[[events]]\nname = "Storm"\nsol = 2\n')
    await desk.edit("Name", named("Two"))
    restarted = Desk(desk.file.workspace, desk.file.name)
    copy = await restarted.bring_back(*restarted.conflicts.open)
    await restarted.close()
    assert desk.file.text() == theirs.replace("Leak", "One")
    assert copy.read_text() == theirs.replace("Leak", "Two")
    assert Desk(desk.file.workspace, desk.file.name).conflicts.open == []


@on_a_loop
async def test_an_edit_that_cannot_be_written_is_kept_until_it_can(desk, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    with monkeypatch.context() as held:
        held.setattr(Path, "replace", refuse)
        await desk.edit("Sols", sols(5))
        assert "Access is denied" in desk.unsaved
        assert (desk.file.text(), desk.now.scenario.spec.sols) == (MISSION, 5)
    await until(desk, lambda: not desk.unsaved)
    assert desk.file.text() == MISSION.replace("= 4 ", "= 5 ")


@on_a_loop
async def test_an_editor_that_saves_over_an_undo_is_noticed(desk):
    await desk.edit("Sols", sols(9))
    theirs = desk.file.text().replace("pawns = 3", "pawns = 2")
    await desk.go_to(lambda versions: versions.previous())
    desk.file.path.write_text(theirs)
    await desk.read_again()
    await desk.bring_back(*desk.conflicts.open)
    assert desk.file.text() == MISSION.replace("pawns = 3", "pawns = 2")


@on_a_loop
async def test_the_encoding_the_line_ends_and_the_mode_are_kept(desk):
    def saved(text):
        return text.replace("\n", "\r\n").encode("utf-16")

    desk.file.path.write_bytes(saved(MISSION))
    desk.file.path.chmod(0o640)
    await desk.edit("Sols", sols(5))
    assert desk.file.path.read_bytes() == saved(MISSION.replace("= 4 ", "= 5 "))
    assert desk.file.path.stat().st_mode & 0o777 == 0o640


@on_a_loop
async def test_a_file_that_cannot_be_read_is_not_written_over(desk):
    desk.file.path.write_bytes(b"\0\1\2")
    with pytest.raises(InputError, match="not a text file"):
        await desk.edit("Sols", sols(5))
    assert (desk.file.path.read_bytes(), desk.run()) == (b"\0\1\2", None)


@on_a_loop
async def test_a_deleted_file_is_noticed_and_an_edit_brings_it_back(desk):
    desk.file.path.unlink()
    await until(desk, lambda: "moved or deleted" in desk.trouble)
    await desk.edit("Sols", sols(5))
    assert (desk.file.text(), desk.trouble) == (MISSION.replace("= 4 ", "= 5 "), "")


@on_a_loop
async def test_a_sheet_that_was_missing_is_noticed_when_it_comes(desk, write):
    await desk.edit_text(lambda: MISSION, f'decks.event = "cards.csv"\n{MISSION}')
    assert "no file" in desk.now.errors[0].message
    write("name,copies\nCalm,2\n", "cards.csv")
    await until(desk, lambda: desk.now.scenario)


@on_a_loop
async def test_an_edit_after_going_back_keeps_the_other_branch(desk, monkeypatch):
    monkeypatch.setattr(history, "MOST_VERSIONS", 4)
    for count in (5, 6):
        await desk.edit(f"{count}", sols(count))
    first, _, six = desk.history.versions
    await desk.go_to(lambda _: first)
    for count in (7, 8):
        await desk.edit(f"{count}", sols(count))
    assert [each.label for each in desk.history.versions[1:]] == ["6", "7", "8"]
    await desk.go_to(lambda _: six)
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

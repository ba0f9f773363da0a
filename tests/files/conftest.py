import pytest

from martians_sim import ScenarioError, load_scenario


@pytest.fixture(autouse=True)
def _in_the_folder_of_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def load(write):
    """Load a scenario from its text, as s.toml."""

    def load_text(content, **options):
        return load_scenario(write(content, "s.toml").name, **options)

    return load_text


@pytest.fixture
def errors(load):
    """The lines with which a scenario is refused."""

    def refuse(content, **options):
        with pytest.raises(ScenarioError) as refusal:
            load(content, **options)
        return list(map(str, refusal.value.problems))

    return refuse


@pytest.fixture
def error(errors):
    """The one line with which a scenario is refused."""

    def refuse(content, **options):
        lines = errors(content, **options)
        assert len(lines) == 1, lines
        return lines[0]

    return refuse

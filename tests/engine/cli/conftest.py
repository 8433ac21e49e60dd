import json

import pytest
from helpers import mixed_frame

from engine.cli.run import run


@pytest.fixture(autouse=True)
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = mixed_frame().assign(key=[f"{n:05d}" for n in range(300)])
    table.loc[:2, "y"] = table.y[:3].str.upper()
    table.to_csv("t.csv", index=False)
    return table


@pytest.fixture
def ask(capsys):
    def run_for_json(line):
        assert run([*line.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run_for_json

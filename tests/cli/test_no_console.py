import sys

import pytest

from inspection_app import cli, resources
from inspection_app.cli import no_console


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["--no-such-option"], 2, "--no-such-option"),
        (["evaluate", "absent.csv"], 2, "absent.csv"),
        (["evaluate", str(resources.EXAMPLE)], 0, None),
    ],
)
def test_only_a_refusal_is_shown_in_a_box(monkeypatch, arguments, status, shown):
    boxes = []
    monkeypatch.setattr(no_console, "_show", boxes.append)
    # `run` itself would change how this process collects garbage.
    monkeypatch.setattr(cli, "run", lambda: sys.exit(cli.main(arguments)))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit) as stop:
        no_console.run()
    assert stop.value.code == status
    assert [shown in box for box in boxes] == ([True] if shown else [])

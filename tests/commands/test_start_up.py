"""A plain `lint` loads only what it needs, so that it starts quickly."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.commands import NOW, run, write
from tests.support.workflow_files import defaults, resource, saved, template, trigger

ROOT = Path(__file__).parents[2]
HEAVY = {
    *("django", "dateutil", "holidays", "babel", "isodate", "tzlocal", "yaml"),
    *("tree_sitter", "icalendar", "pathspec", "zipfile", "subprocess"),
    *("scheduler_core.words", "scheduler_core.conditions.model"),
    *("scheduler_core.conditions.faults", "scheduler_core.files.history"),
    *("scheduler_core.expressions.nodes", "scheduler_core.analysis.comparison"),
    *("scheduler_core.exports", "scheduler_core.certain_days", "scheduler_core.cron"),
    *("scheduler_core.files.bicep.reader", "scheduler_core.files.terraform.reader"),
}
# It prints the modules that were loaded, and the files that were opened.
WATCHED = """
import atexit, sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(details[0]))
atexit.register(lambda: print(*sys.modules, *opened, sep="\\n", file=sys.stderr))
from designer.cli import main
main()
"""


@pytest.mark.parametrize("name", ["Plain", "Größe"])
def test_lint_loads_no_heavy_library_and_no_language_model(tmp_path, name):
    daily = trigger(hour=2, timeZone="[parameters('zone')]")
    warned = template(resource(daily), parameters=defaults(zone="Central Standard Time"))
    (file := tmp_path / "a.json").write_bytes(saved(warned).replace(b"Daily", name.encode()))
    command = [sys.executable, "-c", WATCHED, "lint", str(file), "--now=2027-03-01"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "dst-skipped-time" in done.stdout
    used = done.stderr.splitlines()
    assert "scheduler_core.checks.dst" in used
    assert not HEAVY.intersection(used)
    assert not [each for each in used if each.endswith("models.bin")]


def test_a_neighbours_unsound_settings_do_not_stop_a_named_file(tmp_path):
    file = write(str(tmp_path / "a.json"), template(resource(trigger(hour=9))))
    write(str(tmp_path / "other/.schedule-designer.toml"), b"exlude = 1")
    assert run("lint", file, NOW, "--fail-on=error").status == 0
    assert "exlude" in run("lint", str(tmp_path), NOW).err

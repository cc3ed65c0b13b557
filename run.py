#!/usr/bin/env python3
"""Start Schedule Designer, or check it. The first run installs what it needs into .venv.

python run.py [--port N] [--no-browser]    serve on 127.0.0.1, by default on port 8000
python run.py test [PYTEST OPTIONS]        run the linters, the migration check and pytest
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

# An old Python must be able to read this whole file to get here, so keep its syntax plain.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"Schedule Designer needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
        "Get one from https://www.python.org/downloads/ and run this again with it."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports", "--no-logo"],
    ["manage", "makemigrations", "--check", "--dry-run"],
)


def install(requirements: str) -> None:
    """Bring .venv up to date. A record of what was installed, kept there, makes this quick."""
    lists = [path.read_bytes() for path in sorted(ROOT.glob("requirements*.txt"))]
    wanted = b"".join([b"# Python %d.%d\n" % sys.version_info[:2], *lists])
    record = VENV / f"installed-{requirements}"
    if PYTHON.exists() and record.exists() and record.read_bytes() == wanted:
        return
    print(f"Installing {requirements} into {VENV}. This happens once.", file=sys.stderr)
    if not PYTHON.exists():  # not made yet, or made by a Python that has since been removed
        set_up([sys.executable, "-m", "venv", "--clear", VENV])
    elif not list(VENV.glob("*/pip3*")):  # making it was interrupted
        set_up([PYTHON, "-m", "ensurepip"])
    set_up(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", requirements]
    )
    # pip compiles the libraries. Where Python is told to write no bytecode, as in many containers,
    # each command would otherwise compile our own modules again, which doubles its time.
    subprocess.call([PYTHON, "-m", "compileall", "-qq", "scheduler_core", "designer"], cwd=ROOT)
    record.write_bytes(wanted)


def set_up(command: list[str | Path]) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            "Could not install; the message above says why. Mend that and run this again. "
            f"To start afresh, delete {VENV}."
        )


def manage(arguments: list[str]) -> int:
    """Run manage.py in .venv."""
    install("requirements.txt")
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # noqa: S606 - one process, so that signals reach the server
    return subprocess.call(command)


def in_venv(check: list[str]) -> list[str | Path]:
    if check[0] == "lint-imports":  # a script only: it has no module for -m to run
        return [PYTHON.with_name(check[0]), *check[1:]]
    return [PYTHON, "-m", *check]


def test(pytest_options: list[str]) -> int:
    install("requirements-dev.txt")
    failed = []
    with tempfile.TemporaryDirectory() as folder:  # the checks never touch the user's own data
        environment = {**os.environ, "SCHEDULE_DESIGNER_DATA": folder}
        for check in (*CHECKS, ["pytest", "--numprocesses=auto", *pytest_options]):
            print("==>", *check, flush=True)
            if subprocess.call(in_venv(check), cwd=ROOT, env=environment):
                failed.append(" ".join(check))
    print("Failed: " + "; ".join(failed) if failed else "All checks passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if {"-h", "--help"} & set(arguments):
        print(__doc__)
        return 0
    return manage(["serve", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)

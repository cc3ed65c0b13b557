"""The entry point behind both manage.py and the schedule-designer command."""

import gc
import os
import sys
from importlib import import_module

from designer.commands import FILE_COMMANDS

_SITE_COMMANDS = {
    "serve": "Start the designer's pages.",
    "backup": "Write every account and workflow to one file.",
    "restore": "Load a backup.",
}


def main() -> None:
    try:
        try:
            _run()
        finally:
            sys.stdout.flush()  # Here, as a failure while Python exits cannot be caught.
    except BrokenPipeError:
        # The reader, such as head, has had enough. Python would flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)  # As a shell reports a program ended by SIGPIPE.


def _run() -> None:
    program = os.path.basename(sys.argv[0])  # noqa: PTH119
    name, *arguments = sys.argv[1:] or ["--help"]
    if name in FILE_COMMANDS:
        sys.exit(_run_file_command(program, name, arguments))
    if name in ("--help", "-h"):
        print(f"{_usage(program)}\n`{program} help` also lists Django's own commands.")
        return
    if name == "help" and not arguments:
        print(_usage(program))
    _run_django()


def _run_file_command(program: str, name: str, arguments: list[str]) -> int:
    """Without Django these start sooner, and work where no data folder can be written, as in CI."""
    # Modules last until the end, so collecting garbage among them, now or at exit, gains nothing.
    gc.disable()
    command = import_module(f"designer.commands.{name}").Command()
    gc.freeze()
    gc.set_threshold(100_000)  # A repository's values last too, and each collection walks them.
    gc.enable()
    status = int(command.main(f"{program} {name}", arguments))
    gc.freeze()
    return status


def _run_django() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError, connection

    # Not setdefault: a shell set up for another Django project must not choose the database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "designer.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, before Django hides a failure
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line()
    except (OperationalError, ProgrammingError) as error:  # Such as changepassword's.
        if "--traceback" in sys.argv:
            raise
        sys.exit(
            f"The database {connection.settings_dict['NAME']} failed: {error}\n"
            "Run this with the server's DATABASE_URL and SCHEDULE_DESIGNER_DATA."
        )


def _usage(program: str) -> str:
    lines = [f"usage: {program} COMMAND [--help] ..."]
    for heading, commands in (("For files", FILE_COMMANDS), ("For the site", _SITE_COMMANDS)):
        lines += ["", f"{heading}:", *(f"  {name:9}{job}" for name, job in commands.items())]
    return "\n".join(lines) + "\n"

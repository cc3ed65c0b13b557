"""Importing files for the first time and again. Set DATABASE_URL for PostgreSQL."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter, process_time
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

from benchmarks.files import USUAL_ACTIONS, workflow
from benchmarks.timing import duration, print_table, set_up_django

if TYPE_CHECKING:
    from django.test import Client

# Templates, the actions in each, and whether each has a parameter file.
SIZES = (
    (500, 3, False),
    (2000, 3, False),
    (500, USUAL_ACTIONS, False),
    (250, 3, True),
    (1000, 3, True),
)
_VALUES = {"parameters": {"interval": {"value": 2}, "password": {"value": "to be left out"}}}


def repository(files: int, actions: int, changed_every: int = 0) -> dict[str, bytes]:
    """A template in each folder. Every `changed_every`th has one action more."""
    parameters = {"interval": {"type": "int", "defaultValue": 1}}
    texts = {}
    for number in range(files):
        is_changed = bool(changed_every) and number % changed_every == 0
        template = {"parameters": parameters, "resources": [workflow(number, actions + is_changed)]}
        texts[f"repo/report-{number}/azuredeploy.json"] = json.dumps(template, indent=2).encode()
    return texts


def with_parameter_files(templates: dict[str, bytes]) -> dict[str, bytes]:
    values = json.dumps(_VALUES, indent=2).encode()
    return templates | {path.replace(".json", ".parameters.json"): values for path in templates}


def show(client: "Client", files: dict[str, bytes]) -> dict[str, Any]:
    """Send the files for the table, and return the form that Save would post."""
    from django.core.files.uploadedfile import SimpleUploadedFile

    # A dropped folder goes in one request, as the page's script sends it.
    sizes = json.dumps([[path, len(data)] for path, data in files.items()])
    project = SimpleUploadedFile("project", b"".join(files.values()))
    page = client.post("/import/", {"rows": "1", "sizes": sizes, "project": project}).text
    fields = {
        name: re.findall(f'name="{name}" value="(.*?)"', page) for name in ("carried", "chosen")
    }
    unchanged = re.findall(r'name="(unchanged-.*?)" value="(.*?)"', page)
    selected = re.findall(r'<select name="(.*?)".*\s*<option value="(.*?)"', page)
    return {"save": "1", **fields, **dict(unchanged + selected)}


@contextmanager
def transactions() -> Iterator[list[float]]:
    """Collects how long each of the import's transactions lasts, which is SQLite's lock."""
    from django.db import transaction

    lengths: list[float] = []

    @contextmanager
    def atomic() -> Iterator[None]:
        start = perf_counter()
        with transaction.atomic():
            yield
        lengths.append(perf_counter() - start)

    with patch("designer.imports.saving.transaction", atomic=atomic):
        yield lengths


def processor_time(work: Callable[..., Any], *arguments: Any) -> tuple[Any, str]:
    start = process_time()
    return work(*arguments), duration(process_time() - start)


def main() -> None:
    set_up_django()
    from django.contrib.auth.models import User
    from django.test import Client

    from designer.models import Workflow

    rows = []
    for count, actions, has_values in SIZES:
        client, user = Client(), User.objects.create(username=f"{count}-of-{actions}")
        client.force_login(user)
        for label, every in (
            ("First time", 0),
            ("Unchanged", 0),
            ("A tenth changed", 10),
            ("The rest changed", 1),
        ):
            files = repository(count, actions, every)
            files = with_parameter_files(files) if has_values else files
            form, table = processor_time(show, client, files)
            with transactions() as lengths:
                reply, save = processor_time(client.post, "/import/", form)
            assert (reply.status_code, Workflow.objects.filter(owner=user).count()) == (302, count)
            size = f"{sum(map(len, files.values())) / 1e6:.1f} MB"
            rows.append(
                [f"{len(files):,}", size, label, table, save, duration(max(lengths, default=0))]
            )
    print_table(["Files", "Size", "Import", "Table", "Save", "Longest lock"], rows)


if __name__ == "__main__":
    main()

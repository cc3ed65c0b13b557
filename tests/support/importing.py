"""Driving the import page as a browser would."""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from designer.models import SourceFile, Workflow
from designer.models.content import file_checksum
from scheduler_core.azure_json import edited
from tests.support.workflow_files import call, definition, resource, saved, trigger


def show(client, *files, **fields):
    uploads = [
        SimpleUploadedFile(name, value if isinstance(value, bytes) else saved(value))
        for name, value in files
    ]
    paths = [name for name, _ in files]
    return client.post("/import/", {"files": uploads, "paths": paths, **fields}).text


def form_of(page):
    """What the browser would send from the table as it stands."""
    return {
        "save": "1",
        "carried": re.findall(r'name="carried" value="(.*?)"', page),
        "chosen": re.findall(r'name="chosen" value="([^"]*)" checked', page),
        **dict(re.findall(r'name="(unchanged-.*?)" value="(.*?)"', page)),
        **dict(re.findall(r'<select name="(.*?)".*\s*<option value="(.*?)"', page)),
    }


def bring_in(client, *files):
    return client.post("/import/", form_of(show(client, *files)))


def hours():
    return sorted(
        each.definition["triggers"]["Daily"]["recurrence"]["schedule"]["hours"][0]
        for each in Workflow.objects.all()
    )


def download(client, workflow):
    return client.get(f"/workflows/{workflow.pk}/original/")


def daily_at(hour, uri="one"):
    return definition(trigger(hour), actions=call(uri))


def named(name, hour):
    return resource(trigger(hour), name=name)


def edit(workflow, daily):
    """Changes the trigger of a saved workflow, as its owner."""
    changed = edited(workflow.definition, {"triggers": {"Daily": daily}})
    workflow.save_version(workflow.owner, workflow.version, definition=changed)


def stored_file(name, content):
    """Stores a file just as it is, and returns its row."""
    checksum = file_checksum(name, content)
    SourceFile.objects.store_all(
        {checksum: SourceFile(checksum=checksum, name=name, content=content)}
    )
    return SourceFile.objects.get(checksum=checksum)

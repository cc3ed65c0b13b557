"""Erasing a deleted workflow for good, and what Restore leaves alone."""

from pathlib import Path

from django.db import connection

from designer.models import Activity, SourceFile, Version, Workflow
from tests.support.importing import stored_file
from tests.support.workflows import daily, edit, save


def erase(client, workflow):
    workflow.set_deleted(workflow.owner, deleted=True)
    path = f"{workflow.get_absolute_url()}erase/"
    question = client.get(path).text
    client.post(path)
    return question


def test_nothing_is_left_of_it(client, transactional_db, member):
    old, new = (stored_file(name, b"erase-me") for name in ("old.json", "new.json"))
    workflow = save(member, description="erase-me", source=old)
    workflow.save_version(member, 1, name="Second", source=new)
    sibling = save(member, source=new)
    client.force_login(member)
    assert "Other workflows came from “new.json” too" in erase(client, workflow)
    assert list(SourceFile.objects.all()) == [new]
    assert "Other workflows" not in erase(client, sibling)
    assert not any(model.objects.exists() for model in (Workflow, Version, Activity, SourceFile))
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        files = database.parent.glob(f"{database.name}*")
        assert not any(b"erase-me" in file.read_bytes() for file in files if "shm" not in file.name)


def test_one_that_was_brought_back_meanwhile_is_not_erased(client, member):
    workflow = save(member)
    client.force_login(member)
    assert "not erased" in client.post(f"{workflow.get_absolute_url()}erase/", follow=True).text
    assert Workflow.objects.exists()


def test_restore_leaves_the_tags_and_the_app_and_says_what_it_did(client, member):
    workflow = save(member, "First")
    edit(workflow, member, daily(10))
    workflow.save_version(member, 2, name="Second", tags="nightly", app="Billing")
    client.force_login(member)
    page = client.post(f"{workflow.get_absolute_url()}restore/1/", {"version": 3}, follow=True)
    assert "It is named “First” again. It keeps the tags and the app" in page.text
    workflow.refresh_from_db()
    assert (workflow.tags, workflow.app) == ("nightly", "Billing")
    assert workflow.definition["triggers"] == {"Recurrence": daily()}

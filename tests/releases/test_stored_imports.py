"""What 1.0.0 did not store of an import is read from the file that it kept."""

from importlib import import_module

import pytest
from django.apps import apps

from designer.models import LastImport, Workflow
from scheduler_core.azure_json import edited
from tests.support.importing import download, stored_file
from tests.support.workflow_files import definition, resource, saved, template, trigger

ID = "/subscriptions/s/resourceGroups/prod/providers/Microsoft.Logic/workflows/nightly"


def test_every_version_gets_its_hosting_also_after_a_hand_over(member, other_member):
    listed = edited(resource(), {"id": ID, "properties": {"state": "Disabled"}})
    workflow = Workflow.objects.create_workflow(
        member,
        name="nightly",
        definition=definition(),
        source=stored_file("list.json", saved([listed])),
        source_pointer="/0/properties/definition",
    )
    workflow.hand_over(member, other_member)
    workflow.save_version(other_member, 1, definition=definition(trigger(10)))

    import_module("designer.migrations.0003_read_stored_imports").read_stored_files(apps, None)

    for each in (Workflow.objects.get(), *workflow.versions.all()):
        assert (each.identity, each.hosted.hosting.is_disabled) == (ID, True)
    assert LastImport.objects.get().definition == definition()


@pytest.mark.parametrize("was_imported_again", [False, True])
def test_what_is_now_read_further_is_not_taken_for_an_edit(client, member, was_imported_again):
    unresolved = trigger("[variables('hour')]")
    file = saved(template(resource(unresolved), variables={"hour": 6}))
    imported = {
        "definition": definition(unresolved),
        "source_id": stored_file("nightly.json", file).pk,
        "source_pointer": "/resources/0/properties/definition",
    }
    first = {"definition": definition()} if was_imported_again else imported
    workflow = Workflow.objects.create_workflow(member, name="nightly", **first)
    workflow.save_version(member, 1, **imported)
    edit = definition(trigger("[variables('hour')]", interval=2))
    workflow.save_version(member, workflow.version, definition=edit)

    import_module("designer.migrations.0003_read_stored_imports").read_stored_files(apps, None)

    client.force_login(member)
    assert download(client, workflow).getvalue() == file.replace(b'"interval": 1', b'"interval": 2')

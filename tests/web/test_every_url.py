"""Who may use each URL. A URL that is not listed here fails, so none is left open by accident."""

import json
import re

import pytest
from django.test import Client

from designer.imports.uploads import Upload
from designer.models import Activity, Version, Workflow
from tests.support.importing import stored_file
from tests.support.urls import URLS, address

# The owner is the member whose workflow each URL is pointed at.
ADMINISTRATORS = {"administrator"}
OWNER = ADMINISTRATORS | {"owner"}
REVIEWERS = ADMINISTRATORS | {"reviewer"}
READERS = OWNER | REVIEWERS
MEMBERS = READERS | {"other member"}
EVERYONE = MEMBERS | {"visitor"}
NOBODY = set()  # without a one-time link, or a provider

ACCESS = {
    **dict.fromkeys(["designer", "zones", "download", "examples", "import"], EVERYONE),
    **dict.fromkeys(["explain", "explain-draft"], EVERYONE),
    "workflow-anchor": OWNER,
    **dict.fromkeys(["manual", "manual-index", "favicon"], EVERYONE),
    **dict.fromkeys(["login", "logout", "admin:login", "admin-login"], EVERYONE),
    **dict.fromkeys(["first-account", "set-password"], NOBODY),
    **dict.fromkeys(["provider-start", "provider-link", "provider-return"], NOBODY),
    **dict.fromkeys(["save", "account", "password_change", "resume"], MEMBERS),
    **dict.fromkeys(["workflows", "workflows-deleted", "apps"], MEMBERS),
    **dict.fromkeys(["overview", "overview-csv", "overview-stagger"], MEMBERS),
    **dict.fromkeys(["workflow", "workflow-history", "workflow-compare"], READERS),
    **dict.fromkeys(["workflow-download", "app-export", "workflow-duplicate"], READERS),
    **dict.fromkeys(["workflow-edit", "workflow-details", "trigger-remove"], OWNER),
    **dict.fromkeys(["workflow-submit", "workflow-restore", "workflow-original"], OWNER),
    **dict.fromkeys(["workflow-delete", "workflow-bring-back", "workflow-erase"], OWNER),
    **dict.fromkeys(["queue", "admin:index", "admin:app_list", "admin:jsi18n"], REVIEWERS),
    **dict.fromkeys(["admin:designer_workflow_changelist", "admin:view_on_site"], REVIEWERS),
    **dict.fromkeys(["admin:designer_workflow_change", "admin:logout"], REVIEWERS),
    **dict.fromkeys(["admin:password_change", "admin:password_change_done"], REVIEWERS),
    "admin:autocomplete": NOBODY,
    **dict.fromkeys(["people", "person", "admin:auth_user_password_change"], ADMINISTRATORS),
    **{
        f"admin:auth_{model}_{view}": ADMINISTRATORS
        for model in ("user", "group")
        for view in ("changelist", "add", "history", "delete", "change")
    },
}
PRIVATE = "confidential"
TRIGGER = {"type": "Recurrence", "recurrence": {"frequency": "Day", "interval": 1}}
FILE = {"triggers": {PRIVATE: TRIGGER}, "actions": {"Call": {"type": "Http", "inputs": PRIVATE}}}


@pytest.fixture
def workflow(member):
    upload = Upload(f"{PRIVATE}.json", json.dumps(FILE).encode())
    found = upload.workflows[0]
    return Workflow.objects.create_workflow(
        member,
        name=PRIVATE,
        tags=PRIVATE,
        app="billing",
        definition=found.definition.json,
        source=stored_file(upload.name, upload.data),
        source_member=found.member,
        source_pointer=found.pointer,
    )


def is_refusal(name, response):
    signs_in = re.match(r"/(accounts|admin)/login/", response.get("Location", ""))
    if name == "admin:logout":  # for anyone else, it leads to the admin's front door
        signs_in = response.get("Location") == "/admin/"
    return bool(signs_in) or response.status_code in (403, 404, 405)


def stored(workflow):
    rows = [Workflow.objects.filter(pk=workflow.pk)]
    rows += [model.objects.filter(workflow=workflow) for model in (Version, Activity)]
    return [list(each.values()) for each in rows]


def test_every_url_is_listed():
    assert URLS.keys() == ACCESS.keys()


@pytest.mark.parametrize("name", ACCESS)
def test_access(name, workflow, member, other_member, reviewer, administrator):
    people = {"visitor": None, "other member": other_member, "reviewer": reviewer}
    people |= {"owner": member, "administrator": administrator}
    # Some views are told of a workflow in their fields, so offer it under each such name.
    fields = {"workflow": workflow.pk, "version": 1, "app": "billing", "name": "Changed"}
    fields |= {"owner": member.username} if name.startswith("overview") else {}

    for who, user in people.items():
        workflow.set_deleted(member, deleted=name in ("workflow-bring-back", "workflows-deleted"))
        before = stored(workflow)
        client = Client()
        if user:
            client.force_login(user)
        path = address(name, workflow)
        responses = [client.get(path, fields), client.post(path, fields)]

        refused = all(is_refusal(name, response) for response in responses)
        assert refused == (who not in ACCESS[name]), (who, responses)
        if who not in READERS:
            assert not any(PRIVATE.encode() in response.getvalue() for response in responses), who
        if who not in OWNER:
            assert stored(workflow) == before, who

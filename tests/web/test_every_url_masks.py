"""No URL gives a secret to someone who may see a workflow but not edit it."""

import json
from io import BytesIO
from zipfile import ZipFile, is_zipfile

import pytest
from django.contrib.auth.models import Permission

from designer.imports.uploads import Upload
from designer.models import Workflow
from designer.workflows import review
from scheduler_core.exports import FORMATS
from tests.support.importing import stored_file
from tests.support.urls import URLS, address
from tests.support.workflows import daily, holding

SECRET = "s3cret"


def definition(secret):
    inputs = {
        "method": "GET",
        "uri": f"https://example.com/run?sig={secret}",
        "authentication": {"type": "Basic", "username": "me", "password": secret},
    }
    return holding(daily(2, 30) | {"type": "Http", "inputs": inputs}) | {
        "parameters": {"vault": {"type": "SecureString", "defaultValue": secret}},
        "actions": {"Call": {"type": "Http", "inputs": inputs, "runAfter": {}}},
    }


@pytest.fixture
def workflow(member, administrator):
    """Its second version changes the secrets, so comparisons have both."""
    upload = Upload("flow.json", json.dumps(definition(SECRET)).encode())
    workflow = Workflow.objects.create_workflow(
        member,
        name="Poll",
        app="billing",
        definition=definition(SECRET),
        hosting={"settings": {"tags": {"password": SECRET}}},
        source=stored_file(upload.name, upload.data),
    )
    review.approve(workflow, administrator, 1)
    workflow.save_version(member, 1, definition=definition(f"{SECRET}-2"), hosting={})
    return workflow


def contents(response):
    data = response.getvalue()
    if is_zipfile(BytesIO(data)):
        data = b"".join(map(ZipFile(BytesIO(data)).read, ZipFile(BytesIO(data)).namelist()))
    return f"{data.decode(errors='replace')} {response.headers} {response.redirect_chain}"


def all_that_it_gives(client, name, workflow):
    fields = {"workflow": workflow.pk, "key": "Recurrence", "app": "billing", "version": 1}
    texts = []
    has_formats = name in ("workflow-download", "download", "admin:designer_workflow_changelist")
    for key in [*FORMATS, "stored"] if has_formats else ["arm"]:
        path, export = address(name, workflow, key=key), {"action": "export-all", "format": key}
        texts.append(contents(client.get(path, fields, follow=True)))
        texts.append(contents(client.post(path, fields | export, follow=True)))
    return "".join(texts)


@pytest.mark.parametrize("name", URLS)
def test_a_reviewer_gets_no_secret(client, name, workflow, reviewer):
    reviewer.user_permissions.add(Permission.objects.get(codename="delete_workflow"))
    workflow.set_deleted(reviewer, deleted=name in ("workflows-deleted", "workflow-erase"))
    client.force_login(reviewer)
    assert SECRET not in all_that_it_gives(client, name, workflow)
    assert SECRET not in str(list(reviewer.workflows.values()))
    assert all(SECRET in str(each) for each in Workflow.objects.filter(pk=workflow.pk).values())


@pytest.mark.parametrize(
    "name", ["workflow", "workflow-compare", "workflow-download", "app-export"]
)
def test_those_who_may_edit_get_the_real_values(client, name, workflow, member, administrator):
    for user in (member, administrator):
        client.force_login(user)
        assert SECRET in all_that_it_gives(client, name, workflow)


def test_a_comparison_shows_that_a_secret_changed(client, workflow, reviewer):
    client.force_login(reviewer)
    lines = client.get(f"/workflows/{workflow.pk}/compare/").context["comparison"]["lines"]
    assert {"removed", "added"} <= {kind for kind, text in lines if '"password": "masked-' in text}


def test_a_finding_that_a_reviewer_accepts_is_accepted_for_everyone(
    client, workflow, member, reviewer
):
    client.force_login(reviewer)
    path = f"/admin/designer/workflow/{workflow.pk}/change/"
    flag = client.get(path).context["flags"][0]
    fields = {"decision": "accept", "key": flag.key, "code": flag.finding.code, "comment": "Fine"}
    client.post(path, fields | {"version": 2})
    for user in (reviewer, member):
        client.force_login(user)
        assert client.get(workflow.get_absolute_url()).context["flags"][0].accepted


def test_a_masked_workflow_stays_masked_and_cannot_be_saved(workflow, reviewer):
    seen = Workflow.objects.visible_to(reviewer).defer("definition").get()
    assert SECRET not in str(seen.definition)
    seen.refresh_from_db()
    assert SECRET not in str(seen.content())
    with pytest.raises(AssertionError, match="masks"):
        seen.save()


def test_a_masked_copy_says_that_its_downloads_lack_the_secrets(client, member, reviewer):
    original = Workflow.objects.create_workflow(member, name="Own", definition=definition(SECRET))
    client.force_login(member)
    assert "leaves out the secrets" not in client.get(original.get_absolute_url()).text
    client.force_login(reviewer)
    copy = client.post(f"{original.get_absolute_url()}duplicate/").url
    assert "leaves out the secrets" in client.get(copy).text

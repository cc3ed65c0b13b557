"""A workflow's page, its history, its downloads and its app."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from designer.models import Status, Workflow
from designer.workflows import review
from tests.support.importing import stored_file
from tests.support.workflows import daily, edit, holding, save

PAGES = ["", "history/", "compare/", "download/arm/", "download/stored/"]
CHANGES = ["details/", "submit/", "delete/", "restore/1/", "remove-trigger/"]


@pytest.fixture
def workflow(client, member):
    client.force_login(member)
    return save(member, tags="finance", app="Billing")


def post(client, workflow, path, **fields):
    fields = {"version": workflow.version} | fields
    response = client.post(workflow.get_absolute_url() + path, fields, follow=True)
    workflow.refresh_from_db()
    return response


def test_another_member_finds_nothing(client, workflow, other_member):
    url = workflow.get_absolute_url()
    assert {client.get(url + page).status_code for page in PAGES} == {200}
    client.force_login(other_member)
    assert {client.get(url + page).status_code for page in PAGES} == {404}
    paths = ["", "duplicate/", *CHANGES]
    assert {post(client, workflow, path).status_code for path in paths} == {404}
    assert client.get("/workflows/apps/export/?app=Billing").status_code == 404
    assert "Billing" not in client.get("/workflows/apps/").text
    workflow.set_deleted(workflow.owner, deleted=True)
    assert workflow.name not in client.get("/workflows/deleted/").text
    assert post(client, workflow, "bring-back/").status_code == 404


def test_a_reviewer_looks_and_does_not_change(client, workflow, reviewer):
    client.force_login(reviewer)
    assert {client.get(workflow.get_absolute_url() + page).status_code for page in PAGES} == {200}
    assert {post(client, workflow, path).status_code for path in CHANGES} == {404}


def test_the_owner_sees_the_comment_as_text_and_answers(client, workflow, reviewer):
    assert "in the reviewers’ queue" in post(client, workflow, "submit/").text
    review.request_changes(workflow, reviewer, 1, "Run it <b>later</b>")
    page = post(client, workflow, "", comment="Will ten do?").text
    assert "Run it &lt;b&gt;later&lt;/b&gt;" in page
    assert "Will ten do?" in page


def test_a_conflict_keeps_both_in_view_and_a_second_save_goes_through(client, workflow, member):
    workflow.save_version(member, 1, name="Theirs")
    response = post(client, workflow, "details/", version=1, name="Mine")
    assert (response.status_code, workflow.name) == (409, "Theirs")
    assert ("Name", "Theirs", "Mine") in response.context["form"].comparison["changes"]
    post(client, workflow, "details/", **response.context["form"].data.dict())
    assert (workflow.name, workflow.version) == ("Mine", 3)


def test_saving_again_keeps_their_change_to_a_field_that_you_left_alone(client, workflow, member):
    workflow.save_version(member, 1, description="One\nTwo")
    workflow.save_version(member, 2, name="Theirs", description="Theirs", tags="theirs")
    typed = {"name": "Mine", "description": "One\r\nTwo", "tags": "Mine", "app": "Billing"}
    form = post(client, workflow, "details/", version=2, **typed).context["form"]
    assert form.comparison["changes"][1:] == [
        ("Name", "Theirs", "Mine"),
        ("Tags", "theirs", "mine, theirs"),
    ]
    post(client, workflow, "details/", **form.data.dict())
    assert (workflow.description, workflow.tags) == ("Theirs", "mine, theirs")


@pytest.mark.parametrize(("path", "field"), [("", "comment"), ("details/", "description")])
def test_what_was_typed_outlives_the_workflow(client, workflow, member, other_member, path, field):
    workflow.hand_over(member, other_member)
    response = post(client, workflow, path, **{field: "An hour’s <b>work"})
    assert response.status_code == 404
    assert "An hour’s &lt;b&gt;work" in response.text
    assert workflow.name not in response.text


def test_the_imported_file_is_offered_only_to_those_who_may_have_it(client, member, reviewer):
    workflow = save(member, source=stored_file("workflow.json", b"{}"))
    for user in (member, reviewer):
        client.force_login(user)
        assert ("Your own file" in client.get(workflow.get_absolute_url()).text) is (user is member)


def test_a_duplicate_is_a_draft_of_your_own(client, workflow, reviewer):
    review.approve(workflow, reviewer, 1)
    client.force_login(reviewer)
    post(client, workflow, "duplicate/")
    copy = Workflow.objects.exclude(pk=workflow.pk).get()
    assert (copy.name, copy.owner, copy.status) == ("Nightly report (copy)", reviewer, Status.DRAFT)
    assert (copy.definition, copy.tags, copy.app) == (holding(), "finance", "")


def test_a_deleted_workflow_comes_back_whole(client, workflow, member):
    edit(workflow, member, daily(10))
    assert "Bring back" in post(client, workflow, "delete/").text
    assert client.get(workflow.get_absolute_url()).status_code == 404
    assert client.get("/workflows/").context["rows"] == []
    assert post(client, workflow, "bring-back/").status_code == 200
    assert (workflow.deleted, workflow.versions.count()) == (False, 2)


def test_versions_compare_three_ways(client, workflow, member):
    edit(workflow, member, daily(10))
    page = client.get(workflow.get_absolute_url() + "compare/?old=1&new=2").text
    assert re.search(r"09:00[^<]*\(Chicago\).*10:00[^<]*\(Chicago\)", page, re.DOTALL)
    assert re.search(
        r"365 runs removed.*Mon 1 Mar 2027, 09:00 CST.*365 runs added", page, re.DOTALL
    )
    assert re.search(r"<del>− +&quot;hours&quot;: \[9\],</del><ins>.*\[10\]", page)


@pytest.mark.parametrize("number", ["0", "7", "x", "\x00", "9" * 5000], ids=range(5))
def test_a_version_that_never_was_is_not_found(client, workflow, number):
    assert client.get(workflow.get_absolute_url() + "compare/", {"old": number}).status_code == 404


def test_restoring_adds_a_version_and_never_overwrites_an_unseen_one(client, workflow, member):
    edit(workflow, member, daily(10))
    edit(workflow, member, daily(11))
    assert "Nothing was restored" in post(client, workflow, "restore/1/", version=2).text
    post(client, workflow, "restore/1/")
    assert (workflow.version, workflow.definition) == (4, holding())
    assert "restored from version 1" in client.get(workflow.get_absolute_url() + "history/").text


def test_a_restore_keeps_what_was_saved_after_the_history_was_opened(client, workflow, member):
    edit(workflow, member, daily(10))
    workflow.save_version(member, 2, description="Written meanwhile")
    assert "also has what member saved" in post(client, workflow, "restore/1/", version=2).text
    assert (workflow.definition, workflow.description) == (holding(), "Written meanwhile")


def test_several_triggers_are_previewed_merged(client, workflow, member):
    both = holding(Berlin=daily(9, zone="W. Europe Standard Time"))
    workflow.save_version(member, 1, definition=both)

    def runs(**query):
        return re.findall(
            r'data-run="2027-03-(.{8})', client.get(workflow.get_absolute_url(), query).text
        )

    assert runs()[:3] == ["01T15:00", "02T08:00", "02T15:00"]
    assert runs(key="Berlin")[:2] == ["02T08:00", "03T08:00"]
    post(client, workflow, "remove-trigger/", key="Berlin")
    assert "Nothing was removed" in post(client, workflow, "remove-trigger/", key="Recurrence").text
    assert workflow.definition == holding()


def test_an_accepted_finding_is_marked_on_its_own_trigger_only(client, workflow, member, reviewer):
    workflow.save_version(member, 1, definition=holding(daily(2, 30), Other=daily(2, 45)))
    review.accept(workflow, reviewer, 2, "Other", "dst-skipped-time", "It can wait")
    page = client.get(workflow.get_absolute_url()).text
    first, other = re.findall(r'data-finding="dst-skipped-time">(.*?)</p>', page)
    assert "Accepted" not in first
    assert other.endswith("Accepted by reviewer: It can wait")


def test_downloads(client, workflow, member):
    edit(workflow, member, daily(zone="Mars"))
    url = workflow.get_absolute_url() + "download/"
    first = client.get(url + "trigger/?version=1")
    assert first["Content-Disposition"] == 'attachment; filename="Nightly-report.trigger.json"'
    assert json.loads(first.text)["recurrence"] == daily()["recurrence"]
    assert "Fix the trigger" in client.get(url + "arm/", follow=True).text
    assert client.get(url + "stored/").json() == workflow.definition


def test_nobody_blocks_an_app_by_using_its_name(client, workflow, other_member, reviewer):
    save(other_member, "Invoices", app="Billing")
    save(other_member, "Gone", app="Billing").set_deleted(other_member, deleted=True)
    url = "/workflows/apps/export/?app=Billing"
    asked = client.get(url, follow=True).text
    assert "If theirs is another app" in asked
    assert "?app=Billing&amp;owner=member" in asked
    own = client.get(url + "&owner=member")
    assert "Billing-member.zip" in own["Content-Disposition"]
    assert ZipFile(BytesIO(own.content)).namelist() == ["host.json", "Nightly-report/workflow.json"]
    client.force_login(reviewer)
    assert "owner=member" in client.get("/workflows/apps/").text
    assert client.get(url + "&owner=member").content == own.content
    files = ZipFile(BytesIO(client.get(url).content)).namelist()
    assert files == ["host.json", "Invoices/workflow.json", "Nightly-report/workflow.json"]

"""Saving workflows: versions, conflicts, and what is refused."""

import json

import pytest
from django.core.exceptions import ValidationError

from designer.models import Digest, EditConflict, Status, Version, Workflow
from designer.workflows import review
from tests.support.importing import stored_file
from tests.support.workflows import daily, edit, holding, save


def test_each_save_is_a_version_with_who_and_when(member, administrator, now):
    workflow = save(member)
    assert edit(workflow, administrator, daily(10)) is True
    kept = [(v.number, v.author_name, v.at, v.definition) for v in workflow.versions.all()]
    assert kept == [(2, "administrator", now, holding(daily(10))), (1, "member", now, holding())]


def test_a_save_over_a_newer_version_is_refused(member):
    first = save(member)
    second = Workflow.objects.get()
    edit(first, member, daily(10))
    with pytest.raises(EditConflict) as conflict:
        edit(second, member, daily(11))
    assert conflict.value.current.definition == holding(daily(10))
    assert (second.definition, Version.objects.count()) == (holding(), 2)


def test_sending_the_same_save_twice_is_no_conflict(member):
    workflow = save(member)
    assert workflow.save_version(member, 1, name="Renamed")
    assert not workflow.save_version(member, 1, name="Renamed")


def test_a_deleted_workflow_takes_no_save(member):
    workflow = save(member)
    workflow.set_deleted(member, deleted=True)
    with pytest.raises(EditConflict, match="deleted"):
        edit(workflow, member, daily(10))


def test_an_unchanged_save_makes_no_version_and_keeps_the_approval(member, reviewer):
    workflow = save(member, description="One\nTwo", tags="a, b")
    review.approve(workflow, reviewer, 1)
    upload = stored_file("newer.zip", b"PK")
    retyped = {"name": " Nightly  report", "description": "One\r\nTwo\r\n", "tags": "B;a,,a"}
    reordered = dict(reversed(holding().items()))
    assert not workflow.save_version(member, 1, definition=reordered, source=upload, **retyped)
    assert (workflow.version, workflow.status, workflow.source) == (1, Status.APPROVED, upload)


def test_true_in_place_of_one_is_a_change(member):
    workflow = save(member, definition=holding() | {"x": 1})
    assert workflow.save_version(member, 1, definition=holding() | {"x": True})


def test_a_failure_midway_leaves_nothing_half_written(member, monkeypatch):
    workflow = save(member)
    monkeypatch.setattr(Digest.objects, "bulk_create", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        edit(workflow, member, daily(10))
    assert (Workflow.objects.get().version, Version.objects.count()) == (1, 1)


def test_the_json_comes_back_exactly(member):
    definition = {"zz": "\x00é😀", "a": [1.0, 10**30], **holding()}
    save(member, definition=definition)
    assert json.dumps(Workflow.objects.get().definition) == json.dumps(definition)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", "  "),
        ("name", "x" * 201),
        ("name", "a\x00b"),
        ("app", "a\x00b"),
        ("description", "\ud800"),
        ("definition", []),
        ("definition", None),
        ("definition", {"x": float("nan")}),
        ("definition", {"\ud800": 1}),
        ("definition", {"x": 10**5000}),
    ],
    ids=range(10),
)
def test_what_cannot_be_stored_is_refused_by_field(member, field, value):
    with pytest.raises(ValidationError) as refusal:
        save(member, **{field: value})
    assert list(refusal.value.message_dict) == [field]
    assert not Workflow.objects.exists()


def test_removing_a_user_keeps_their_workflows_and_history(member, reviewer):
    workflow = save(member)
    review.approve(workflow, reviewer, 1)
    member.delete()
    reviewer.delete()
    workflow.refresh_from_db()
    assert (workflow.owner, workflow.status) == (None, Status.APPROVED)
    assert workflow.versions.get().author_name == "member"
    assert str(workflow.activities.get()) == "reviewer approved it"


def test_an_app_keeps_one_spelling(member):
    save(member, app="Billing")
    assert save(member, app=" billing ").app == "Billing"


def test_a_file_is_stored_once(db):
    assert stored_file("a.json", b"{}") == stored_file("a.json", b"{}")
    assert stored_file("a.json", b"{}") != stored_file("a.json", b"[]")


@pytest.mark.parametrize("spelling", ["übung", "ÜBUNG", "U\u0308bung"])
def test_an_app_or_tag_is_the_same_however_its_accents_are_typed(member, spelling):
    save(member, app="Übung")
    workflow = save(member, app=spelling, tags=spelling)
    assert (workflow.app, workflow.tags) == ("Übung", "übung")


@pytest.mark.parametrize("name", ["\u200b", "\ufeff \u202e", "\x07"])
def test_a_name_that_could_not_be_seen_or_clicked_is_refused(member, name):
    with pytest.raises(ValidationError, match="invisible"):
        save(member, name)


def test_a_new_owner_never_gets_the_file_with_the_old_owners_other_workflows(member, other_member):
    workflow = save(member, source=stored_file("everything.zip", b"all of mine"))
    edit(workflow, member, daily(10))
    workflow.restore(member, 2, workflow.versions.get(number=1))
    assert workflow.source.name == "everything.zip"
    workflow.hand_over(member, other_member)
    assert workflow.source is None
    workflow.restore(other_member, 3, workflow.versions.get(number=2))
    assert (workflow.version, workflow.source) == (4, None)

"""Backing up and restoring, from SQLite into whichever database the tests run on."""

import gzip
from datetime import UTC, datetime

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from designer import clock
from designer.models import Activity, Workflow
from designer.server import backups
from tests.support.importing import stored_file
from tests.support.servers import environment, manage

pytestmark = pytest.mark.django_db(transaction=True)
DEFINITION = {
    "triggers": {
        "Nightly": {"type": "Recurrence", "recurrence": {"interval": 1, "frequency": "Day"}}
    },
    "actions": {"z": {"inputs": ["\x00", "é\U0001f552", 1.0, 10**30]}, "a": {}},
}


def everything():
    """Each row of each table, bar the short-lived ones. As text, so that key order counts."""
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label not in ("axes", "sessions"):
            fields = [field.attname for field in model._meta.fields]
            if model._meta.auto_created:
                fields.remove("id")  # nothing refers to a row that only joins two others
            tables[model._meta.label] = sorted(map(repr, model.objects.values_list(*fields)))
    return tables


def without(data, model):
    lines = gzip.decompress(data).splitlines(keepends=True)
    return gzip.compress(b"".join(line for line in lines if b'"%s"' % model not in line))


@pytest.fixture
def backup(tmp_path, member, reviewer, administrator, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: datetime(2027, 3, 1, 12, 0, 0, 123456, tzinfo=UTC))
    source = stored_file("flow.json", bytes(range(256)))
    workflow = Workflow.objects.create_workflow(
        member, name="Crème brûlée", description="a\nb", definition=DEFINITION, source=source
    )
    workflow.save_version(member, 1, tags="nightly")
    workflow.record(reviewer, Activity.Kind.COMMENTED, comment=" Why\u2028so late?\r\n")
    workflow.duplicate(reviewer).set_deleted(reviewer, deleted=True)
    call_command("backup", tmp_path / "backup.jsonl.gz")
    return tmp_path / "backup.jsonl.gz"


def test_nothing_differs_after_a_trip_through_sqlite(backup, tmp_path):
    before = everything()
    assert "123456" in before["designer.Version"][0]
    sqlite = environment(tmp_path / "data")
    assert manage("restore", backup, env=sqlite).stderr == ""
    assert manage("backup", tmp_path / "from-sqlite.gz", env=sqlite).stderr == ""

    call_command("flush", interactive=False)
    call_command("restore", tmp_path / "from-sqlite.gz")
    assert everything() == before

    newest = Workflow.objects.latest("pk")
    assert newest.duplicate(User.objects.create_user("newcomer")).pk > newest.pk


def test_data_is_replaced_only_on_request(backup):
    before = everything()
    User.objects.create_user("newcomer")
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", backup)
    assert User.objects.filter(username="newcomer").exists()

    call_command("restore", backup, replace=True)
    assert everything() == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: data[:-200] + b"xxxx" + data[-196:], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"SQLite format 3\x00", "not written by the backup command"),
        (lambda data: gzip.compress(b"[]\n"), "not written by the backup command"),
        (lambda data: gzip.compress(gzip.decompress(data) + b'{"model": 1}\n'), "damaged"),
        (lambda data: gzip.compress(gzip.decompress(data).replace(b".0001", b".9", 1)), "newer"),
        (lambda data: without(data, b"auth.user"), "damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(backup, damage, message):
    User.objects.create_user("newcomer")
    before = everything()
    backup.write_bytes(damage(backup.read_bytes()))
    with pytest.raises(CommandError, match=message):
        call_command("restore", backup, replace=True)
    assert everything() == before


def test_a_database_of_a_newer_release_is_left_alone(backup, tmp_path):
    before = everything()
    recorder = MigrationRecorder(connection)
    recorder.record_applied("designer", "9999_later")
    try:
        with pytest.raises(CommandError, match=r"newer release.*9999_later.*an empty one"):
            call_command("restore", backup, replace=True)
        with pytest.raises(CommandError, match="newer release"):
            call_command("backup", tmp_path / "partial.gz")
    finally:
        recorder.record_unapplied("designer", "9999_later")
    assert everything() == before


def test_a_database_with_no_tables_is_not_backed_up(tmp_path):
    result = manage("backup", tmp_path / "backup.gz", env=environment(tmp_path / "data"))
    assert "has no tables" in result.stderr
    assert not (tmp_path / "backup.gz").exists()


def test_files_that_cannot_be_used_are_named(backup, tmp_path):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match=r"Cannot write .*missing"):
        call_command("backup", tmp_path / "missing" / "backup.gz")
    with pytest.raises(CommandError, match=r"Cannot read .*missing"):
        call_command("restore", tmp_path / "missing", replace=True)


def test_a_failed_backup_leaves_no_file(tmp_path, monkeypatch):
    def full_disk(_schema):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backups, "rows", full_disk)
    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", tmp_path / "backup.gz")
    assert list(tmp_path.iterdir()) == []

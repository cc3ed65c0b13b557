"""A folder or a zip of Bicep, Terraform or ARM, from the table to the user's own file again."""

import json
import re
from copy import deepcopy

import pytest
from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile

from designer.imports.uploads import Upload
from designer.models import SourceFile, Version, Workflow
from scheduler_core.files.keeping import trials
from scheduler_core.files.raw.zips import ZipTree, is_zip
from tests.support.importing import daily_at, download, form_of, show
from tests.support.projects import as_bytes, bicep_workflow
from tests.support.staged_projects import PROJECTS, SECRET, TERRAFORM
from tests.support.workflow_files import zipped

pytestmark = pytest.mark.usefixtures("browser_of_member")


def as_files(client, files):
    return show(client, *((f"ops/{path}", text.encode()) for path, text in files.items()))


def as_folder(client, files):
    sizes = [[f"ops/{path}", len(text.encode())] for path, text in files.items()]
    joined = SimpleUploadedFile("project", "".join(files.values()).encode())
    return client.post("/import/", {"project": joined, "sizes": json.dumps(sizes)}).text


def as_zip(client, files):
    return show(client, ("ops.zip", zipped(as_bytes(files))))


def save(client, page):
    client.post("/import/", form_of(page))
    return {each.name: each for each in Workflow.objects.all()}


def hour_of(workflow):
    (trigger,) = workflow.definition["triggers"].values()
    return int(trigger["recurrence"]["schedule"]["hours"][0])


def move(workflow, hour):
    definition = deepcopy(workflow.definition)
    (trigger,) = definition["triggers"].values()
    trigger["recurrence"]["schedule"]["hours"] = [hour]
    workflow.save_version(workflow.owner, workflow.version, definition=definition)


def unpacked(data):
    return b"".join(map(ZipTree(data).read, ZipTree(data).paths)) if is_zip(data) else data


def without_secrets(files):
    return {
        path: re.sub(rf"(?m)^.*{SECRET}.*\n", "", text)
        for path, text in files.items()
        if path != "notes.txt"
    }


@pytest.mark.parametrize("bring", [as_files, as_folder, as_zip])
@pytest.mark.parametrize("language", PROJECTS)
def test_environments_get_rows_and_no_secret_is_shown_carried_or_stored(client, language, bring):
    page = bring(client, PROJECTS[language])
    assert len(form_of(page)["chosen"]) == 2
    assert re.search(r"With \S*dev\S* and \S*test", page)
    assert re.search(r"<code>hours</code> from \S*prod\S*:\d", page)
    saved = save(client, page)
    assert {name: hour_of(each) for name, each in saved.items()} == {
        "nightly (dev)": 2,
        "nightly (prod)": 5,
    }
    kept = [
        page,
        *(unpacked(Upload.unpacked(each).data) for each in form_of(page)["carried"]),
        *(unpacked(bytes(each.content)) for each in SourceFile.objects.all()),
        *Version.objects.values(),
    ]
    assert SECRET not in str(kept)
    assert len(save(client, bring(client, PROJECTS[language]))) == 2


@pytest.mark.parametrize("language", PROJECTS)
def test_an_edit_comes_back_in_the_file_that_gives_the_value(client, language):
    files = without_secrets(PROJECTS[language])
    prod = save(client, as_folder(client, files))["nightly (prod)"]
    move(prod, 6)
    (path,) = (path for path in files if "prod" in path)
    response = download(client, prod)
    assert response.filename == path.rpartition("/")[2]
    assert response.getvalue().decode() == files[path].replace("5", "6")


def test_an_edit_of_a_shared_row_changes_each_of_its_environments(client):
    dev = save(client, as_zip(client, without_secrets(TERRAFORM)))["nightly (dev)"]
    move(dev, 3)
    response = download(client, dev)
    changed = ZipTree(response.getvalue())
    assert response.filename == "ops-changed-files.zip"
    assert {path: changed.read(path) for path in changed.paths} == {
        "env/dev.tfvars": b"hour = 3\n",
        "env/test.tfvars": b"hour = 3\n",
    }


def test_a_file_that_lost_its_secrets_is_never_handed_out(client):
    prod = save(client, as_folder(client, TERRAFORM))["nightly (prod)"]
    move(prod, 6)
    response = download(client, prod)
    assert response.status_code == 302
    message = str(list(get_messages(response.wsgi_request))[-1])
    assert "Change line 1 of env/prod.tfvars to “hour = 6”." in message


def test_what_is_switched_off_is_marked_and_saved_as_disabled(client):
    main = TERRAFORM["main.tf"].replace("  frequency", "  count = 0\n  frequency")
    page = show(client, ("main.tf", main.encode()))
    assert "Switched off" in page
    (workflow,) = save(client, page).values()
    assert workflow.hosted.hosting.is_disabled
    assert SECRET.encode() not in unpacked(bytes(workflow.source.content))


def test_files_that_were_not_read_are_named_and_others_stand_alone(client):
    more = {"env/broken.tfvars": "hour = [", "flows/report.json": json.dumps(daily_at(9))}
    page = as_folder(client, TERRAFORM | more)
    assert re.search(r"Not read</span> At env/broken.tfvars, line 1", page)
    assert save(client, page)["report"].source.name == "ops/flows/report.json"


def test_a_value_that_is_only_worked_on_is_kept_with_its_file(client):
    main = TERRAFORM["main.tf"].replace("[var.hour]", '[var.hour + length(split("-", var.more))]')
    files = {"main.tf": main + 'variable "more" {}', "terraform.tfvars": 'more = "one-two"'}
    saved = save(client, as_folder(client, files | {"prod.tfvars": "hour = 5"}))
    assert sorted(map(hour_of, saved.values())) == [3, 7]


@pytest.mark.parametrize(
    "sizes", ["", "1", '[["a", -1]]', '[["a", "b"]]', "[[1, 1]]", '[["a", 1.5]]']
)
def test_a_damaged_list_of_files_is_refused(client, sizes):
    fields = {"project": SimpleUploadedFile("project", b"{}"), "sizes": sizes}
    assert client.post("/import/", fields).status_code == 400


@pytest.mark.parametrize("send", [as_folder, as_zip])
def test_terragrunts_inputs_are_named_as_unknown_and_not_stored(client, send):
    module = """
        variable "every" { default = 6 }
        resource "azurerm_logic_app_trigger_recurrence" "daily" {
          name      = "Daily"
          frequency = "Day"
          interval  = var.every
        }"""
    unit = f'terraform {{\n source = "../app"\n}}\ninputs = {{\n every = 9\n key = "{SECRET}"\n}}'
    page = send(client, {"app/main.tf": module, "prod/terragrunt.hcl": unit})
    assert "Terragrunt sets var.every" in page
    save(client, page)
    stored = ZipTree(bytes(SourceFile.objects.get().content))
    assert SECRET.encode() not in stored.read("prod/terragrunt.hcl")


def test_the_projects_of_a_request_share_one_allowance_that_grows_with_it(client, monkeypatch):
    monkeypatch.setattr(trials, "FREE_READINGS", 0)
    monkeypatch.setattr(trials, "MOST_READ_AGAIN", 100_000)
    project = zipped(as_bytes({"main.bicep": bicep_workflow("6")}))
    zips = [(f"{number}.zip", project) for number in range(12)]
    refusal = "too many files and settings"
    assert refusal not in show(client, zips[0])
    assert refusal in show(client, *zips)
    assert refusal not in show(client, *zips, ("large.json", b"{}" + b" " * 200_000))

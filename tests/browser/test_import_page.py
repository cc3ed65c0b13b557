"""Importing in a browser, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

from designer.models import Workflow
from tests.support.staged_projects import TERRAFORM
from tests.support.terraform import at_hours
from tests.support.workflow_files import definition, saved, trigger


def file(name, content):
    return {"name": name, "mimeType": "application/json", "buffer": content}


FILES = [file(f"flow-{hour}.json", saved(definition(trigger(hour)))) for hour in range(12)]
FILES.insert(3, file("broken.json", b"{,}"))


def drop(page, folder):
    tools = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 250, "data": dragged})


def test_many_files_then_signing_in_to_save(page, member, password, assert_accessible):
    page.goto("/import/")
    page.get_by_label("Files").set_input_files(FILES)
    expect(page.get_by_role("status")).to_have_text("Found 12 workflows. Could not read 1 file.")
    page.get_by_label("Or paste JSON, Bicep or Terraform").fill(saved(trigger()).decode())
    page.get_by_role("button", name="Show the schedules").click()
    expect(page.get_by_role("status")).to_contain_text("Found 13 workflows.")
    page.get_by_label("Or paste JSON, Bicep or Terraform").fill(saved(trigger(23)).decode())
    page.get_by_role("button", name="Show the schedules").click()
    expect(page.get_by_text("At 23:30 every day")).to_be_visible()
    expect(page.get_by_text("Pasted text")).to_have_count(1)
    assert_accessible()

    page.get_by_label("Tick all").uncheck()
    page.get_by_label("flow-7").check()
    page.get_by_label("Username").fill("member")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in and save").click()
    expect(page.get_by_text("Imported: 1 added.")).to_be_visible()
    assert Workflow.objects.get().name == "flow-7"


def test_a_drop_while_offline_says_so_and_can_be_repeated(page, context, console_errors):
    page.goto("/import/")
    dropped = page.evaluate_handle(
        "s => { const t = new DataTransfer(); t.items.add(new File([s], 'a.json')); return t }",
        saved(definition()).decode(),
    )
    context.set_offline(True)
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.get_by_text("Not sent")).to_be_visible()
    console_errors.clear()
    context.set_offline(False)
    page.dispatch_event("body", "drop", {"dataTransfer": dropped})
    expect(page.get_by_role("status")).to_have_text("Found 1 workflow.")


@pytest.mark.browser_context_args(java_script_enabled=False)
def test_without_javascript(page, member, sign_in):
    sign_in(member)
    page.goto("/import/")
    page.get_by_label("Files").set_input_files(FILES[2:5])
    page.get_by_role("button", name="Show the schedules").click()
    expect(page.get_by_text("line 1, column 2")).to_be_visible()
    page.get_by_role("button", name="Save the ticked workflows").click()
    expect(page.get_by_text("Imported: 2 added.")).to_be_visible()


def choose(page, folder):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").press("Enter")
    chooser.value.set_files(folder)


@pytest.mark.parametrize("add", [drop, choose])
def test_a_folder_names_each_workflow_by_its_path(page, tmp_path, add):
    for name in ("Billing/workflow.json", "Backup/workflow.json", "node_modules/a.json", "a.txt"):
        (tmp_path / "app" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "app" / name).write_bytes(saved(definition()))
    (tmp_path / "app/host.json").write_text("{}")  # It is kept with its app.
    (tmp_path / "package.json").write_text("{}")
    page.goto("/import/")
    add(page, tmp_path)
    expect(page.locator("#found label")).to_have_text(["Backup", "Billing"])
    expect(page.get_by_role("status")).to_contain_text("Passed over 1 file with no schedule.")
    expect(page.get_by_text("host.json")).to_be_hidden()


def test_a_dropped_project_is_read_whole_and_can_be_dropped_again(
    page, member, sign_in, tmp_path, assert_accessible
):
    for name, text in TERRAFORM.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    sign_in(member)
    page.goto("/import/")
    drop(page, tmp_path)
    expect(page.locator("#found label")).to_have_text(["nightly (dev)", "nightly (prod)"])
    (tmp_path / "env/prod.tfvars").write_text("\nhour = 7")
    drop(page, tmp_path)
    expect(page.get_by_text("from env/prod.tfvars:2")).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("Found 2 workflows.")
    assert_accessible()
    page.get_by_role("button", name="Save the ticked workflows").click()
    expect(page.get_by_text("Imported: 2 added.")).to_be_visible()


@pytest.mark.parametrize("script", [".env.prod", "tools/deploy.py"])
def test_a_dropped_folders_script_that_sets_a_variable_is_sent(page, db, tmp_path, script):
    (tmp_path / "tools").mkdir()
    (tmp_path / "main.tf").write_text('variable "hour" { default = 6 }\n' + at_hours("[var.hour]"))
    (tmp_path / script).write_text("TF_VAR_hour=3")
    page.goto("/import/")
    drop(page, tmp_path)
    expect(page.locator("#found")).to_contain_text("TF_VAR_hour sets var.hour")
    expect(page.locator("#found")).not_to_contain_text("At 06:")

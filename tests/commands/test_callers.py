"""A module's defaults are never shown in the place of what its callers give it."""

import pytest

from tests.support.commands import run, write
from tests.support.projects import bicep_workflow, hours, read
from tests.support.workflow_files import defaults, resource, template, trigger

MODULE = """
variable "hour" { default = 6 }
resource "azurerm_logic_app_trigger_recurrence" "daily" {
  name      = "Daily"
  frequency = "Day"
  interval  = 1
  schedule { at_these_hours = [var.hour] }
}
"""
CENTRAL = "'Central Standard Time'"
LINKED = template(resource(trigger("[parameters('hour')]")), parameters=defaults(hour=6))


def call(source, hour):
    return f'module "nightly" {{\n  source = "{source}"\n  hour = {hour}\n}}'


@pytest.mark.parametrize(
    ("uri", "expected"),
    [
        ("[uri(deployment().properties.templateLink.uri, 'nested/App.json')]", 9),
        ("[concat(parameters('at'), '/', variables('folder'), '/app.json', parameters('sas'))]", 9),
        ("[variables('link')]", 9),
        ("https://store.example/release/nested/app.json?sig=1", 9),
        ("https://store.example/other/app.json", 6),
        ("https://store.example/main.json", 6),
    ],
)
def test_a_link_that_ends_in_a_file_of_the_project_is_followed(uri, expected):
    properties = {"templateLink": {"uri": uri}, "parameters": {"hour": {"value": 9}}}
    main = {
        "parameters": {"at": {"type": "string"}, "sas": {"type": "securestring"}},
        "variables": {"folder": "nested", "link": "[uri(parameters('at'), 'nested/app.json')]"},
        "resources": [{"type": "Microsoft.Resources/deployments", "properties": properties}],
    }
    files = {"arm/main.json": main, "arm/nested/app.json": LINKED}
    assert hours(read(files)) == hours(read(files, ["arm/nested/app.json"])) == [expected]


def test_a_release_of_the_projects_own_module_is_named_as_not_read():
    caller = call("git::https://git.example/infra.git//modules/app?ref=v1", 9)
    [problem] = read({"modules/app/main.tf": MODULE, "prod/main.tf": caller}).problems
    assert problem.file == "prod/main.tf"


def test_rows_that_only_their_callers_tell_apart_name_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("app/main.tf", MODULE.encode())
    write("test/main.tf", call("../app", 7).encode())
    write("prod/main.tf", call("../app", 9).encode())
    output = run("preview", ".").out
    assert "(with prod)\n  At 09" in output
    assert "(with test)\n  At 07" in output
    assert "It is deployed by prod and test." in run("export", ".", "--to", "arm").err


def test_the_rounds_of_a_loop_are_named_in_their_findings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    looped = bicep_workflow("25", head="[for n in ['a', 'b']: ", tail="]")
    write("main.bicep", looped.replace("name: 'app'", "name: n").encode())
    first, second = run("lint", ".").out.splitlines()
    assert (first[-5:], second[-5:]) == ("In a.", "In b.")


def test_a_definition_that_is_unknown_is_counted_and_is_no_pass_by_itself(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    resource = "resource a 'Microsoft.Logic/workflows@1' = {\n properties: { definition: d }\n}"
    write("main.bicep", f"param d object\n{resource}".encode())
    result = run("lint", ".")
    assert result.status == 2
    assert "no workflow that can be read before deployment" in result.err
    assert "Left 1 part that only a deployment can tell." in result.err


def test_an_unknown_definition_is_no_pass_beside_a_sound_workflow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    looped = bicep_workflow("9", head="[for n in names: ", tail="]")
    write("sound.bicep", f"param names array\n{looped}".encode())
    result = run("lint", ".")
    assert result.status == 0
    assert "note: The number of copies was not read." in result.err

    resource = "resource a 'Microsoft.Logic/workflows@1' = {\n properties: { definition: d }\n}"
    write("main.bicep", f"param d object\n{resource}".encode())
    result = run("lint", ".")
    assert result.status == 2
    assert "error: The workflow's definition was not read." in result.err

    write(".schedule-designer.toml", b'exclude = ["main.bicep"]')
    assert run("lint", ".").status == 0


def test_a_finding_in_a_module_names_the_workflow_of_each_call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(
        "job.bicep",
        f"param name string{bicep_workflow('2', CENTRAL)}".replace("'app'", "name").encode(),
    )
    calls = (f"module {n} 'job.bicep' = {{\n params: {{ name: '{n}' }}\n}}\n" for n in ("a", "b"))
    write("main.bicep", "".join(calls).encode())
    lines = [each for each in run("lint", ".").out.splitlines() if "dst-skipped" in each]
    assert [each[-6:] for each in lines] == [" In a.", " In b."]

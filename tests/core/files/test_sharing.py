"""A literal that something other than a schedule uses is never changed for the schedule's sake."""

import pytest

from scheduler_core.azure_json import edited
from scheduler_core.files import CannotWriteBack, find_workflows
from scheduler_core.files.edits.autofix import Fixes
from scheduler_core.files.edits.write_back import write_back
from tests.support.projects import bicep_workflow, parameter_file, read
from tests.support.workflow_files import ARM_SCHEMA

BICEP = "param zone string = 'Europe/London'\n" + bicep_workflow(zone="zone")
TERRAFORM = """
variable "zone" { default = "Europe/London" }
resource "azurerm_logic_app_trigger_recurrence" "daily" {
  name      = "Daily"
  frequency = "Day"
  interval  = 1
  time_zone = var.zone
}
"""
SCHEDULE = "resource other 'Microsoft.Automation/automationAccounts/schedules@2023-11-01' = "


def arm(*others):
    recurrence = {"frequency": "Day", "interval": 1, "timeZone": "[parameters('zone')]"}
    triggers = {"Daily": {"type": "Recurrence", "recurrence": recurrence}}
    app = {
        "type": "Microsoft.Logic/workflows",
        "properties": {"definition": {"triggers": triggers}},
    }
    template = {"parameters": {"zone": {"type": "string"}}, "resources": [app, *others]}
    return {"main.json": template, "main.prod.json": parameter_file(zone="Europe/London")}


@pytest.mark.parametrize(
    "files",
    [
        {"main.bicep": BICEP + SCHEDULE + "{\n properties: { timeZone: zone }\n}"},
        {"main.bicep": BICEP + SCHEDULE + "if (false) {\n properties: { timeZone: zone }\n}"},
        {"main.bicep": BICEP + SCHEDULE + "[for n in [1]: {\n properties: { timeZone: zone }\n}]"},
        {
            "main.bicep": BICEP + "module vm 'vm.bicep' = {\n params: { tz: zone }\n}",
            "vm.bicep": "",
        },
        {"main.bicep": BICEP.replace("actions: {}", "actions: { A: { inputs: zone } }")},
        {"main.tf": TERRAFORM + 'resource "other" "one" {\n block {\n  tz = var.zone\n }\n}'},
        {"main.tf": TERRAFORM + 'module "vm" {\n source = "a/b/c"\n tz = var.zone\n}'},
        {
            "main.tf": TERRAFORM
            + 'resource "azapi_resource" "a" {\n type = "A/b"\n body = var.zone\n}'
        },
        arm({"type": "Microsoft.Web/sites", "properties": {"tz": "[parameters('zone')]"}}),
    ],
)
def test_a_fix_to_a_shared_literal_is_left_to_the_user(files, now):
    fixes = Fixes.of(read(files).workflows, now)
    assert (fixes.files, fixes.refusals) == ({}, {})
    [step] = fixes.steps
    assert "takes this value too" in step.held


@pytest.mark.parametrize(
    "files",
    [
        {"main.bicep": BICEP + SCHEDULE + "{\n name: app.name\n dependsOn: [app]\n}"},
        {
            "main.tf": TERRAFORM
            + 'resource "a" "b" {\n depends_on = [azurerm_logic_app_trigger_recurrence.daily]\n}'
        },
        arm({"type": "Microsoft.Web/sites", "properties": {"tz": "Europe/London"}}),
    ],
)
def test_other_resources_that_do_not_use_it_are_no_obstacle(files, now):
    [fixed] = Fixes.of(read(files).workflows, now).files.values()
    assert b"GMT Standard Time" in fixed


def test_the_other_fixes_are_still_made(now):
    other = bicep_workflow(zone="'Europe/Paris'", symbol="two")
    text = BICEP + other + SCHEDULE + "{\n properties: { timeZone: zone }\n}"
    [fixed] = Fixes.of(read({"main.bicep": text}).workflows, now).files.values()
    assert fixed.decode() == text.replace("Europe/Paris", "Romance Standard Time")


def test_an_edit_is_refused_if_another_resource_works_something_out_from_it():
    data = (BICEP + SCHEDULE + "{\n name: 'TZ=${zone}'\n}").encode()
    [found] = find_workflows(data)
    after = edited(found.triggers[0].trigger, {"recurrence": {"timeZone": "UTC"}})
    with pytest.raises(CannotWriteBack, match="shared with the resource"):
        write_back(data, [(found, found.definition.with_trigger("Daily", after))])


CONFIG = {"config.json": {"zone": "Europe/London", "size": 2}}
LOADS = "var config = loadJsonContent('config.json')\n"
LOADING = CONFIG | {"main.bicep": LOADS + bicep_workflow(zone="config.zone")}
SITE = {
    "$schema": ARM_SCHEMA,
    "parameters": {"zone": {"type": "string"}},
    "resources": [{"type": "Microsoft.Web/sites", "properties": {"tz": "[parameters('zone')]"}}],
}
ARM_PAIR = {"main.json": arm()["main.json"], "site.json": SITE}
VM = 'variable "zone" {}\nresource "other" "one" {\n tz = var.zone\n}'
TWO_ROOTS = {"app/main.tf": TERRAFORM, "vm/main.tf": VM}
ZONE = 'zone = "Europe/London"'


@pytest.mark.parametrize(
    ("files", "other"),
    [
        (LOADING | {"vm.bicep": LOADS + SCHEDULE + "{\n name: config.zone\n}"}, "3 of vm.bicep"),
        (
            LOADING
            | {"all.bicep": LOADS + "module vm 'vm.bicep' = {\n params: { all: config }\n}"}
            | {"vm.bicep": "param all object\n" + SCHEDULE + "{\n name: all.zone\n}"},
            "3 of vm.bicep",
        ),
        (
            {
                "shared.bicep": "@export()\nvar zone = 'Europe/London'",
                "main.bicep": "import { zone } from 'shared.bicep'\n" + bicep_workflow(zone="zone"),
                "vm/main.bicep": "import { zone } from '../shared.bicep'",
            },
            "1 of vm/main.bicep",
        ),
        (ARM_PAIR | {"prod.json": parameter_file(zone="Europe/London")}, "of site.json"),
        (TWO_ROOTS | {"prod.tfvars": ZONE}, "1 of vm/main.tf"),
    ],
)
def test_a_template_with_no_workflow_shares_a_literal_too(files, other, now):
    fixes = Fixes.of(read(files).workflows, now)
    assert not fixes.files
    assert f"{other} takes this value too" in fixes.steps[0].held


@pytest.mark.parametrize(
    "files",
    [
        LOADING | {"vm.bicep": LOADS + SCHEDULE + "{\n name: config.size\n}"},
        LOADING | {"vm/main.bicep": LOADS + SCHEDULE + "{\n name: config.zone\n}"},
        ARM_PAIR | {"main.prod.json": parameter_file(zone="Europe/London")},
        TWO_ROOTS | {"app/prod.tfvars": ZONE},
    ],
)
def test_a_template_that_takes_other_values_is_no_obstacle(files, now):
    [fixed] = Fixes.of(read(files).workflows, now).files.values()
    assert b"GMT Standard Time" in fixed

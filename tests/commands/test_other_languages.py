"""YAML and code: a workflow in them is named as not read, and what they set is no default."""

import re
from pathlib import Path

import pytest
import yaml

from tests.support.commands import NOW, run, write
from tests.support.terraform import at_hours
from tests.support.workflow_files import definition, resource, template, trigger

[HOOK] = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
DAILY = "{ Daily: { type: 'Recurrence', recurrence: { frequency: 'Day', interval: 1 } } }"
PULUMI = (
    "import * as logic from '@pulumi/azure-native/logic';\n"
    f"new logic.Workflow('a', {{ definition: {{ triggers: {DAILY} }} }});"
)
PLAIN = yaml.safe_dump(definition())
DECLARING = {
    "Pulumi.yaml": yaml.safe_dump(
        {
            "resources": {
                "a": {
                    "type": "azure-native:logic:Workflow",
                    "properties": {"definition": definition()},
                }
            }
        }
    ),
    "envs/test/definition.yml": PLAIN,
    "crossplane.yaml": "kind: AppTriggerRecurrence\nspec:\n  forProvider:\n    frequency: Day\n",
    "playbook.yml": "- azure_rm_resource:\n    provider: Logic\n    body: |\n      "
    '{"triggers": {"A": {"type": "Recurrence", "recurrence": {"frequency": "{{ unit }}"}}}}',
    "index.ts": PULUMI,
    "classic.ts": "new azure.logicapps.TriggerRecurrence('a', { frequency: 'Day', interval: 1 });",
    "__main__.py": "from pulumi_azure_native import logic\n"
    f"logic.Workflow('a', definition={definition()})",
    "Program.cs": 'new AzureNative.Logic.Workflow("a", new() { Definition = new Json {\n'
    '["triggers"] = new Json { ["A"] = new Json {'
    '["recurrence"] = new Json { ["frequency"] = "Day" } } } } });',
    "shorthand.ts": PULUMI.replace("frequency: 'Day', interval: 1", "frequency, interval"),
    "from-config.ts": PULUMI.replace("{ frequency: 'Day', interval: 1 }", "config.get('when')"),
    "passed-in.ts": PULUMI.replace(": { frequency: 'Day', interval: 1 }", ""),
    "named-import.ts": "import { TriggerRecurrence } from '@pulumi/azure/logicapps';\n"
    "new TriggerRecurrence('a', { frequency: 'Day', interval: 1 });",
    "custom.py": "azure.logicapps.TriggerCustom('a', body=json.dumps("
    "{'type': 'Recurrence', 'recurrence': {'frequency': 'Day'}}))",
    "long-type.yaml": "type: azure:logicapps/triggerRecurrence:TriggerRecurrence\nfrequency: Day",
    "Codeful.cs": "using Microsoft.Azure.Workflows.Sdk;\n"
    "var trigger = WorkflowTriggers.BuiltIn.CreateRecurrenceTrigger();",
    "deploy.bash": f'az logic workflow create --definition "{{triggers: {DAILY}}}"',
    "deploy.ps1": "$code = @{ triggers = @{ A = @{ recurrence = @{ frequency = 'Day' } } } }\n"
    "New-AzLogicApp -Name a -Definition $code",
}
SCHEMA = "triggers:\n  recurrence:\n    frequency:\n      type: string\n"
UNRELATED = {
    "README.md": PULUMI,
    "docs/example.yaml": PLAIN,
    "tests/index.ts": PULUMI,
    "index.test.ts": PULUMI,
    "venv/lib/site-packages/sdk.py": DECLARING["__main__.py"],
    "commented.ts": "// " + PULUMI.replace("\n", "\n// "),
    "types.ts": "logic.Workflow; interface A { triggers: { recurrence: { frequency: string } } }",
    "schema.yaml": f"title: Microsoft.Logic\n{SCHEMA}",
    "api.yaml": "openapi: 3.0.0\n" + yaml.safe_dump({"example": definition()}),
    "ml-schedule.yml": "trigger:\n  type: recurrence\n  frequency: day\n  interval: 1\n",
    "factory.yaml": "triggers:\n- type: ScheduleTrigger\n  recurrence:\n    frequency: Day\n",
    "calendar.ts": f"const reminders = {{ triggers: {DAILY} }};",
    "types.go": 'type Recurrence struct { Frequency *string `json:"frequency,omitempty"` }\n'
    "var kind = GroupKind{Kind: AppTriggerRecurrence_Kind}",
    "Generator.cs": 'var type = "Microsoft.Logic"; code["triggers"] = all; a["recurrence"] = b;\n'
    'code["triggers"][name]["recurrence"]["frequency"] = Add("Frequency", "string");',
    "guide.ts": f"help = `Microsoft.Logic\n\\`\\`\\`json\ntriggers: {DAILY}\n\\`\\`\\`\n`",
    "from-file.ps1": "New-AzLogicApp -Name a -DefinitionFilePath nightly.json",
}
LOADING = b"""resource app 'Microsoft.Logic/workflows@2019-05-01' = {
  name: 'app'
  properties: { definition: loadYamlContent('flow.yaml') }
}"""


@pytest.fixture(autouse=True)
def in_a_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()
    write("nightly.json", template(resource()))


def hook(name):
    assert re.search(HOOK["files"], name)
    return run(*HOOK["entry"].split()[1:], NOW, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", DECLARING)
def test_a_trigger_that_is_not_read_is_named_unless_it_is_excluded(name, encoding):
    write(name, DECLARING[name].encode(encoding))
    for path in (".", name):
        result = run("lint", path, NOW)
        assert result.status == 2
        assert result.err.count(f"{name}: error: It declares a scheduled trigger") == 1
    write(".schedule-designer.toml", f'exclude = ["{name}"]'.encode())
    assert run("lint", ".", NOW).status == 0


@pytest.mark.parametrize("name", UNRELATED)
def test_a_file_that_deploys_no_trigger_is_passed_over(name):
    write(name, UNRELATED[name].encode())
    assert run("lint", ".", NOW).status == 0


def test_yaml_that_is_loaded_is_checked_as_deployed_also_by_the_hook():
    write("main.bicep", LOADING)
    write("flow.yaml", PLAIN.encode())
    assert run("lint", ".", NOW).status == hook("flow.yaml").status == 0
    write("flow.yaml", yaml.safe_dump(definition(trigger(25))).encode())
    assert hook("flow.yaml").status == 1
    write("flow.yaml", b"triggers: [")
    assert hook("flow.yaml").status == 2


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("ci.yml", "on: push", 0),
        (".terraform.lock.hcl", 'provider "a" {}', 0),
        ("chart.tpl", "{{ define }}", 0),
        ("Pulumi.yaml", DECLARING["Pulumi.yaml"], 2),
    ],
)
def test_the_hook_fails_for_other_files_only_if_they_hold_a_trigger(name, text, status):
    assert hook(write(name, text.encode())).status == status


def test_the_hook_checks_what_terragrunt_deploys():
    write("main.tf", ('variable "hour" { default = 6 }\n' + at_hours("[var.hour]")).encode())
    result = hook(write("terragrunt.hcl", b"inputs = {\n hour = 2\n}"))
    assert "Terragrunt sets var.hour" in result.out


def test_a_default_is_no_fact_where_a_pipeline_sets_the_variable(monkeypatch):
    write("infra/main.tf", ('variable "hour" { default = 6 }\n' + at_hours("[var.hour]")).encode())
    monkeypatch.setenv("TF_VAR_hour", "4")
    write("notes.sh", b"# TF_VAR_hour=1\nTF_VAR_hours=1")
    assert "At 06:" in run("preview", "infra", NOW).out
    write(".github/workflows/deploy.yml", b"env:\n  TF_VAR_hour: ${{ vars.HOUR }}")
    shown = run("preview", "infra", NOW).out
    assert "TF_VAR_hour sets var.hour, as on line 2 of .github/workflows/deploy.yml." in shown
    assert "At 06:" not in shown
    write("infra/prod.tfvars", b"hour = 2")
    assert "At 02:" in run("preview", "infra", NOW).out


@pytest.mark.parametrize(
    ("name", "text", "setter"),
    [
        ("deploy.yml", 'run: terraform apply -var "hour=9"', "-var"),
        ("Makefile", "\ttofu apply -var=hour=$(HOUR)", "-var"),
        (".env.prod", "TF_VAR_hour=9", "TF_VAR_hour"),
        ("deploy.py", 'os.environ["TF_VAR_hour"] = "9"', "TF_VAR_hour"),
        (".env.example", "TF_VAR_hour=9", None),
        ("deploy.sh", "terraform apply -var-file hour.tfvars -var hours=9 --env-var hour=9", None),
    ],
)
def test_the_ways_in_which_a_pipeline_sets_a_variable(name, text, setter):
    write("infra/main.tf", ('variable "hour" { default = 6 }\n' + at_hours("[var.hour]")).encode())
    write(name, text.encode())
    expected = f"{setter} sets var.hour, as on line 1 of {name}." if setter else "At 06:"
    assert expected in run("preview", "infra", NOW).out


def test_the_var_option_wins_over_a_file_of_variables_that_was_not_chosen():
    write("infra/main.tf", ('variable "hour" { default = 6 }\n' + at_hours("[var.hour]")).encode())
    chosen = write("infra/terraform.tfvars", b"hour = 2")
    write("deploy.sh", b"export TF_VAR_hour=4\nterraform apply -var hour=9")
    assert "-var sets var.hour, as on line 2 of deploy.sh." in run("preview", "infra", NOW).out
    assert "At 02:" in run("preview", "infra", NOW, f"--parameters={chosen}").out

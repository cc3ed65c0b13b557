"""What is secret in Bicep and Terraform is not kept, and nothing else is taken out."""

import json

import pytest

from scheduler_core.files.keeping.essentials import essentials
from scheduler_core.files.keeping.outline import outline
from scheduler_core.files.keeping.trials import Allowance
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import MemoryTree
from scheduler_core.files.search import contents_of
from tests.support.projects import as_bytes, bicep_workflow
from tests.support.terraform import at_hours
from tests.support.workflow_files import resource, template

SECRET = "73920146"
IN_ARM = json.dumps(template(resource(), parameters={"pin": {"type": "securestring"}}))


def bicep(pin, above="", hour="2", module="job.bicep", **others):
    """A project that gives `pin` to a module's secure parameter."""
    call = f"module m '{module}' = {{\n  params: {{\n    hour: {hour}\n    pin: {pin}\n  }}\n}}"
    job = "param hour int\n@secure()\nparam pin string" + bicep_workflow("hour")
    return {"main.bicep": f"{above}\n{call}\n", "job.bicep": job, **others}


def terraform(pin, above=""):
    """A project that gives `pin` to a module's sensitive variable."""
    call = f'module "m" {{\n  source = "./job"\n  pin = {pin}\n}}'
    job = 'variable "pin" {\n  sensitive = true\n}\n' + at_hours("[2]")
    return {"main.tf": f"{above}\n{call}\n", "job/main.tf": job}


def kept(files):
    project = Project(MemoryTree(as_bytes(files)))
    contents = contents_of(project)
    assert contents.workflows
    assert not contents.problems
    return essentials(project, contents.workflows, Allowance(0))


@pytest.mark.parametrize(
    "files",
    [
        bicep("b", "var a = 'HERE'\nvar b = 'Bearer ${a}'"),
        bicep("a", "param a string = 'HERE'"),
        bicep("'${a}:HERE'", "param a string"),
        bicep("a\n      ? 'HERE'\n      : base64('HERE')", "param a bool"),
        bicep("{\n      a: ['HERE']\n    }"),
        bicep("'''\nHERE\n'''"),
        bicep("all[at].k", "param at string\nvar all = {\n  a: { k: 'HERE', h: 4 }\n}", "all.a.h"),
        bicep("readEnvironmentVariable('PIN', 'HERE')"),
        bicep(
            "''",
            "@allowed(['HERE'])\n@secure()\n//\n@metadata({\n})\nparam b string = 'HERE'",
        ),
        bicep("''", "@secure()\ntype hidden = string\nparam b hidden = 'HERE'"),
        bicep("''", "// param pin string = 'HERE'"),
        bicep("''", "@secure()\nparam b string // = 'HERE'"),
        bicep("'HERE${uniqueString(resourceGroup().id)}'"),
        bicep(
            "''",
            "resource s 'Microsoft.KeyVault/vaults/secrets@1' = { a: { value: 'HERE' } }",
        ),
        bicep("'HERE'", module="t.json", **{"t.json": IN_ARM}),
        bicep(
            "''",
            "module sql 'sql.bicep' = {\n  name: 's'\n  params: { login: 'HERE' }\n}",
            **{"sql.bicep": "@secure()\nparam login string"},
        ),
        bicep(
            "c.k", "var c = loadJsonContent('c.json')", "c.h", **{"c.json": '{"h": 4, "k": "HERE"}'}
        ),
        bicep(
            "c.k", "var c = loadYamlContent('c.yml')", "c.h", **{"c.yml": "h: 4\nk: |\n  HERE\n"}
        ),
        terraform("local.a", 'locals {\n  a = "x:${var.b}"\n}\nvariable "b" { default = "HERE" }'),
        terraform("<<EOT\nHERE\nEOT"),
        terraform('local.a["x"]', 'locals {\n  a = { x = "HERE", (var.y) = "HERE" }\n}'),
        terraform("null", 'locals {\n  a = "HERE"\n  b = sensitive(local.a)\n}'),
        terraform("null", 'output "a" {\n  value = "HERE"\n  sensitive = true\n}'),
        terraform(
            "null",
            '  variable a {\ndescription = "default: 1"\nsensitive = true\ndefault = HERE\n }',
        ),
        terraform("null", 'variable "a" {\n  ephemeral = true\n  default = "HERE"\n}'),
        terraform("null", 'variable "db_password" { default = "HERE" }'),
        terraform("null", 'resource "azurerm_key_vault_secret" "a" {\n  value = "HERE"\n}'),
    ],
)
def test_a_secret_is_not_kept_wherever_it_comes_from(files):
    files = {path: text.replace("HERE", SECRET) for path, text in files.items()}
    result = kept(files)
    assert SECRET.encode() not in b"".join(result.files.values())
    assert all(data.count(b"\n") == files[path].count("\n") for path, data in result.files.items())


@pytest.mark.parametrize(
    "files",
    [
        bicep("vault.getSecret('sql-pin')"),
        bicep("'Name=${a};Key=${logs.listKeys().keys[0].value}'", "var a = 'logs'"),
        bicep(
            "'Server=${a};Pwd=${b}'",
            "var a = 'sql'\n@secure()\n@description('Its')\nparam b string",
        ),
        bicep("a == 'prod' ? b : ''", "param a string = 'dev'\n@secure()\nparam b string"),
        bicep("loadTextContent('pin.txt')"),
        bicep("all.k", "@secure()\nparam b string\nvar all = { k: b, other: 'plain' }"),
        bicep(
            "''", "resource s 'A.B/c@1' = {\n  pin: 'plain'\n  aadOrApiKey: { mode: 'http403' }\n}"
        ),
        terraform('"Server=sql;Pwd=${random_password.a.result}"'),
        terraform('lookup(data.vault.all, "sql", null)'),
        terraform("data.vault.all[var.a]", 'variable "a" { default = "prod" }'),
        terraform("null", 'output "rdp_connection_string" {\n  value = "host:3389"\n}'),
    ],
)
def test_files_with_no_secret_are_kept_whole(files):
    assert not kept(files).blanked


@pytest.mark.parametrize(
    "text", ["{" * 5000, "}" * 5000, "'${" * 5000, "a = [" * 5000, "<<A\n" * 5000]
)
def test_any_text_has_an_outline(text):
    entries, _ = outline(text)
    assert max(len(list(each.owners())) for each in entries) <= 200


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_secret_is_found_whatever_the_line_ends(end):
    files = bicep("a", f"var a = '{SECRET}'")
    result = kept({path: text.replace("\n", end) for path, text in files.items()})
    assert result.files["main.bicep"].decode().startswith(f"var a = ''{end}")

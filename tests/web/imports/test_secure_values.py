"""No way in keeps a secure value, and no file is handed out that lacks one."""

import csv
import json
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.messages import get_messages
from django.contrib.sessions.models import Session

from designer.imports.uploads import Upload
from designer.models import LastImport, SourceFile, Workflow
from scheduler_core.exports.formats import FORMATS
from scheduler_core.files.keeping.secure_values import NOT_KEPT
from scheduler_core.files.raw.zips import ZipTree, is_zip
from tests.support.importing import bring_in, download, edit, form_of, show
from tests.support.listings import resource_id
from tests.support.staged_projects import BICEP, SECRET, TERRAFORM
from tests.support.workflow_files import (
    call,
    definition,
    resource,
    saved,
    template,
    trigger,
    zipped,
)

pytestmark = pytest.mark.usefixtures("browser_of_member")

OWN = {"key": {"type": "SecureString"}}
GIVEN = {"key": {"value": SECRET}}
SECURE = {"pass": {"type": "secureString", "defaultValue": SECRET}}
PASSED_ON = "[parameters('pass')]"
# The template's value goes to an action, to the workflow's parameter and to that one's default.
FLOWING = resource(
    given={"key": {"value": PASSED_ON}},
    parameters={"key": {"type": "SecureString", "defaultValue": PASSED_ON}},
    actions=call("[concat('https://example.com/?at=', parameters('pass'))]"),
)
TEMPLATE = template(FLOWING, parameters=SECURE)
CODE_VIEW = {"definition": definition(parameters=OWN), "parameters": GIVEN}
LISTED = resource(given=GIVEN, parameters=OWN) | {"id": resource_id("nightly")}
APP = {
    "host.json": "{}",
    "nightly/workflow.json": saved({"definition": definition(), "kind": "Stateful"}),
}
SETTINGS = {"local.settings.json": saved({"Values": {"Storage": SECRET}})}
APP_SECRET = {"parameters.json": saved({"key": {"type": "SecureString", "value": SECRET}})}
VARIABLE = "environmentvariabledefinitions/ops_key/environmentvariable"


def deployment(**properties):
    return {"type": "Microsoft.Resources/deployments", "name": "inner", "properties": properties}


def table(*rows):
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


INNER = template(FLOWING, parameters={"pass": {"type": "securestring"}})
JSON_FILES = {
    "default": TEMPLATE,
    "object": template(
        FLOWING, parameters={"pass": {"type": "secureObject", "defaultValue": {"a": [SECRET, 1]}}}
    ),
    "allowed values": template(
        FLOWING, parameters={"pass": {"type": "securestring", "allowedValues": [SECRET]}}
    ),
    "type of its own": template(
        FLOWING,
        definitions={"Hidden": {"type": "securestring"}},
        parameters={"pass": {"$ref": "#/definitions/Hidden", "defaultValue": SECRET}},
    ),
    "member": template(
        resource(trigger("[parameters('job').hour]"), actions=call("[parameters('job').pin]")),
        definitions={"Job": {"type": "object", "properties": {"pin": {"type": "securestring"}}}},
        parameters={
            "job": {"$ref": "#/definitions/Job", "defaultValue": {"hour": 9, "pin": SECRET}}
        },
    ),
    "padded type": template(
        resource(), parameters={"pass": {"type": " SECURESTRING ", "defaultValue": SECRET}}
    ),
    "expression": template(
        FLOWING,
        parameters={"pass": {"type": "securestring", "defaultValue": f"[base64('{SECRET}')]"}},
    ),
    "given": template(resource(given=GIVEN, parameters=OWN)),
    "through a variable": template(
        resource(given={"key": {"value": "[variables('v')]"}}, parameters=OWN),
        variables={"v": "[parameters('p')]"},
        parameters={"p": {"type": "string", "defaultValue": SECRET}},
    ),
    "nested": template(
        deployment(
            expressionEvaluationOptions={"scope": "inner"},
            parameters={"pass": {"value": SECRET}},
            template=INNER,
        )
    ),
    "connection": template(
        resource(),
        {
            "type": "Microsoft.Web/connections",
            "properties": {"parameterValues": {"password": SECRET}},
        },
    ),
    "part of a variable": template(
        resource(
            trigger("[variables('v').hour]"),
            given={"key": {"value": "[concat('Bearer ', variables('v').keys[parameters('p')])]"}},
            parameters=OWN,
        ),
        variables={"v": {"hour": 9, "keys": {"prod": SECRET}}},
    ),
    "other resources": template(
        resource(),
        {"type": "Microsoft.Sql/servers", "properties": {"administratorLoginPassword": SECRET}},
        {"type": "Microsoft.KeyVault/vaults/secrets", "properties": {"value": SECRET}},
        {
            "type": "Microsoft.Web/connections",
            "properties": {"parameterValues": {"accessKey": SECRET}},
        },
    ),
    "code view": CODE_VIEW,
    "listing": [LISTED],
    "in a text": {"clientdata": json.dumps({"properties": CODE_VIEW})},
}
BICEP_GIVEN = BICEP["main.bicep"].replace(
    "    definition: {\n",
    f"    parameters: {{\n      pin: {{ value: '{SECRET}' }}\n    }}\n"
    "    definition: {\n      parameters: { pin: { type: 'SecureString' } }\n",
)
BICEP_DEFAULTS = f"""@secure()
param all object = {{
  first: '{SECRET}'
}}
@secure()
@description('Long')
param long string = '''
{SECRET}
'''
param job {{
  @secure()
  pin: string
}} = {{ pin: '{SECRET}' }}
"""
IN_STATE = {
    "mode": "managed",
    "type": "azurerm_logic_app_trigger_recurrence",
    "address": "a.b",
    "values": {"name": "Daily", "frequency": "Day", "interval": 1},
}
STATE = {
    "format_version": "1.0",
    "terraform_version": "1.9.0",
    "values": {
        "outputs": {"key": {"value": SECRET, "sensitive": True}},
        "root_module": {"resources": [IN_STATE]},
    },
}
FILES = {
    **{kind: ("nightly.json", saved(value)) for kind, value in JSON_FILES.items()},
    "utf-16": ("nightly.json", json.dumps(TEMPLATE).encode("utf-16")),
    "fragment": ("nightly.json", saved(CODE_VIEW)[1:-1]),
    "other ending": ("nightly.txt", saved(TEMPLATE)),
    "csv": (
        "list.csv",
        table(
            ["id", "name", "properties"],
            [LISTED["id"], "nightly", json.dumps(LISTED["properties"])],
        ),
    ),
    "bicep": ("main.bicep", BICEP_GIVEN.encode()),
    "bicep defaults": ("main.bicep", (BICEP_DEFAULTS + BICEP["main.bicep"]).encode()),
    "terraform": ("main.tf", TERRAFORM["main.tf"].encode()),
    "state": ("state.out", saved(STATE)),
}
ZIPS = {
    "template": {"template.json": saved(TEMPLATE)},
    "beside another": {
        "a.json": saved(definition()),
        "b.template": saved(template(parameters=SECURE)),
    },
    "beside a broken one": {"a.json": saved(definition()), "b.json": saved(TEMPLATE)[:-9]},
    "parameter file": {
        "a.json": saved(INNER),
        "b.json": saved({"parameters": {"pass": {"value": SECRET}}}),
    },
    "linked": {
        "main.json": saved(
            template(
                deployment(
                    templateLink={"relativePath": "inner.json"},
                    parameters={"pass": {"value": SECRET}},
                )
            )
        ),
        "inner.json": saved(INNER),
    },
    "app": APP | APP_SECRET,
    "app with settings": APP | APP_SECRET | SETTINGS,
    **{
        f"app whose environments {kind}": APP
        | APP_SECRET
        | {
            "nightly/workflow.json": saved(
                {"definition": definition(trigger("@parameters('at')"))}
            ),
            "parameters.test.json": saved({"at": {"type": "Int", "value": 2}}),
            "parameters.prod.json": saved({"at": {"type": "Int", "value": hour}}),
        }
        for kind, hour in [("agree", 2), ("differ", 5)]
    },
    "app with credentials": APP
    | {
        "connections.json": saved({"f": {"authentication": {"name": "Code", "value": SECRET}}}),
        "local.settings.json.bak": SECRET,
    },
    "app with a profile": APP
    | {"app.PublishSettings": SECRET, "a.tfstate": SECRET, ".env": f"KEY={SECRET}"},
    "solution": {
        "Workflows/nightly.json": saved({"properties": CODE_VIEW}),
        f"{VARIABLE}definition.xml": (
            f"<environmentvariabledefinition><defaultvalue>{SECRET}</defaultvalue>"
            "<type>100000005</type></environmentvariabledefinition>"
        ),
        f"{VARIABLE}values.json": saved(
            {"environmentvariablevalues": {"environmentvariablevalue": {"value": SECRET}}}
        ),
    },
    "zips": {"a.zip": zipped({"a.json": saved(TEMPLATE)}), "b.zip": zipped(APP | SETTINGS)},
    "pipeline": {
        "main.tf": TERRAFORM["main.tf"],
        "ci.yml": f"env:\n  TF_VAR_hour: 2\n  TF_VAR_key: {SECRET}",
    },
    "zip of settings": {"a.json": saved(definition()), "b.zip": zipped(SETTINGS)},
}
FILES |= {f"zip: {kind}": ("ops.zip", zipped(members)) for kind, members in ZIPS.items()}


def unpacked(data):
    if is_zip(data):
        return "".join(unpacked(ZipTree(data).read(path)) for path in ZipTree(data).paths)
    return data.replace(b"\0", b"").decode("latin-1")


def database():
    rows = (row for model in apps.get_models() for row in model._base_manager.values_list())
    cells = (cell for row in rows for cell in row)
    texts = (unpacked(bytes(c)) if isinstance(c, bytes | memoryview) else str(c) for c in cells)
    return "".join(texts) + str([each.get_decoded() for each in Session.objects.all()])


def pages_and_downloads(client):
    addresses = ["/workflows/", "/overview/"]
    for each in Workflow.objects.all():
        addresses += [f"/workflows/{each.pk}/{end}" for end in ("", "edit/", "history/")]
        addresses += [f"/workflows/{each.pk}/original/"] if each.source else []
        addresses += [f"/workflows/{each.pk}/download/{key}/" for key in FORMATS]
    replies = [client.get(address, follow=True) for address in addresses]
    assert {each.status_code for each in replies} == {200}
    return "".join(unpacked(each.getvalue()) for each in replies)


def assert_nowhere(client, page):
    form = form_of(page)
    client.post("/import/", form)
    assert Workflow.objects.exists()
    assert SECRET not in page
    assert SECRET not in "".join(unpacked(Upload.unpacked(each).data) for each in form["carried"])
    assert SECRET not in database()
    shown = pages_and_downloads(client)
    assert SECRET not in shown
    assert NOT_KEPT not in shown


def last_message(response):
    return str(list(get_messages(response.wsgi_request))[-1])


@pytest.mark.parametrize("kind", FILES)
def test_a_file_keeps_no_secure_value_and_is_unchanged_when_imported_again(client, kind):
    assert SECRET in unpacked(FILES[kind][1])
    assert_nowhere(client, show(client, FILES[kind]))
    count = Workflow.objects.count()
    assert last_message(bring_in(client, FILES[kind])) == f"Imported: {count} unchanged."


@pytest.mark.parametrize("kind", ["default", "code view", "listing", "csv", "bicep", "state"])
def test_pasted_text_keeps_no_secure_value(client, kind):
    assert_nowhere(client, show(client, text=FILES[kind][1].decode()))


@pytest.mark.parametrize("kind", ["template", "app", "solution", "linked", "parameter file"])
def test_a_folder_keeps_no_secure_value(client, kind):
    files = [
        (f"ops/{path}", each if isinstance(each, bytes) else each.encode())
        for path, each in ZIPS[kind].items()
    ]
    assert_nowhere(client, show(client, *files))


@pytest.mark.parametrize("is_signed_in", [True, False])
@pytest.mark.parametrize("kind", ["default", "code view", "nested"])
def test_code_pasted_in_the_designer_keeps_no_secure_value(client, kind, is_signed_in):
    if not is_signed_in:
        client.logout()
    fields = {"name": "nightly", "code_text": FILES[kind][1].decode(), "code_shown": "other"}
    reply = client.post("/save/", fields, follow=True)
    assert [list(each.definition["triggers"]) for each in Workflow.objects.all()] == [
        ["Daily"]
    ] * is_signed_in
    assert reply.redirect_chain
    assert SECRET not in reply.text + str(reply.redirect_chain) + database()
    assert SECRET not in (pages_and_downloads(client) if is_signed_in else "")


def test_the_lines_to_change_are_given_in_the_place_of_the_file(client):
    original = FILES["object"][1]
    assert "you get back the lines to change" in show(client, FILES["object"])
    bring_in(client, FILES["object"])
    edit(workflow := Workflow.objects.get(), trigger(6))
    line = [each.strip() for each in original.splitlines()].index(b"9") + 1
    assert last_message(download(client, workflow)) == (
        "Secrets and unused settings in nightly.json were not kept, so a file from here would "
        f"deploy without them. Change line {line} of nightly.json to “6”."
    )


def test_in_a_line_of_many_values_only_the_part_to_change_is_given(client):
    two = template(resource(name="first"), FLOWING, parameters=SECURE)
    show_and_save = form_of(show(client, text=json.dumps(two)))
    client.post("/import/", show_and_save)
    edit(workflow := Workflow.objects.get(name="nightly"), trigger(6))
    assert last_message(download(client, workflow)).endswith(
        'them. In line 1 of the pasted text, change “"schedule": {"hours": [9],” '
        '(number 2 of the 2 there) to “"schedule": {"hours": [6],”.'
    )


@pytest.mark.parametrize("is_inside_another", [False, True])
def test_of_a_zip_that_lacks_a_value_only_the_whole_file_that_changed_is_given(
    client, is_inside_another
):
    data = FILES["zip: app"][1]
    bring_in(client, ("ops.zip", zipped({"app.zip": data}) if is_inside_another else data))
    edit(workflow := Workflow.objects.get(), trigger(6))
    reply = download(client, workflow)
    assert reply.filename == "workflow.json"
    assert reply.getvalue() == APP["nightly/workflow.json"].replace(b"9", b"6")


def test_an_app_is_not_exported_without_its_secure_values(client):
    bring_in(client, FILES["zip: app"])
    reply = client.get(f"/workflows/apps/export/?app={Workflow.objects.get().app}")
    assert 'The secure values in "parameters.json" were not kept' in last_message(reply)


@pytest.mark.parametrize(
    "default",
    [
        "[concat('Server=sql;Password=', parameters('pass'))]",
        *("", {}, None, "[newGuid()]", "#{Password}#", "[concat('Bearer ', parameters('other'))]"),
        "[listKeys(resourceId('Microsoft.Storage/storageAccounts', 'logs'), '2023-01-01').key1]",
    ],
)
@pytest.mark.parametrize("in_a_zip", [False, True])
def test_a_file_with_no_secure_value_comes_back_byte_for_byte(client, default, in_a_zip):
    parameters = {"pass": {"type": "securestring", "defaultValue": default}}
    connection = {"properties": {"parameterValues": {"password": PASSED_ON}}}
    data = saved(template(FLOWING, connection, parameters=parameters))
    file = ("ops.zip", zipped({"nightly.json": data})) if in_a_zip else ("nightly.json", data)
    assert "lines to change" not in show(client, file)
    bring_in(client, file)
    assert download(client, Workflow.objects.get()).getvalue() == file[1]


@pytest.mark.parametrize(
    "declared",
    [
        '"defaultValue": "HERE", "defaultValue": ""',
        '"defaultValue": "HERE", "defaultValue": "HERE"',
        '// "defaultValue": "HERE"\n',
        '"defaultValue": {\n// "password": "HERE"\n"a": "HERE"}',
        '"defaultValue": "Server=#{host}#;Password=HERE"',
        '"defaultValue": "[concat(\'HERE\', uniqueString(resourceGroup().id))]"',
    ],
)
def test_a_secret_beside_what_is_read_or_filled_in_is_not_kept(client, declared):
    text = saved(template(FLOWING, parameters={"pass": {"type": "securestring", "?": 0}})).decode()
    text = text.replace('"?": 0', declared.replace("HERE", SECRET))
    bring_in(client, ("nightly.json", text.encode()))
    kept = bytes(Workflow.objects.get().source.content).decode()
    assert SECRET in text
    assert SECRET not in kept
    assert NOT_KEPT in kept
    assert kept.count("\n") == text.count("\n")


def test_what_is_part_of_the_workflow_stays_with_it(client):
    own = {"key": {"type": "SecureString", "defaultValue": "its-own"}}
    named = {"token": {"type": "string", "defaultValue": "in-an-action"}}
    workflow = resource(parameters=own, actions=call("[parameters('token')]"))
    bring_in(client, ("nightly.json", template(workflow, parameters=named | SECURE)))
    expected = definition(parameters=own, actions=call("in-an-action"))
    assert Workflow.objects.get().definition == expected
    assert SECRET not in database()


def test_the_other_members_of_a_parameter_are_read(client):
    assert "At 09:30 every day" in show(client, FILES["member"])


def test_a_new_secret_alone_changes_nothing(client):
    bring_in(client, FILES["default"])
    again = bring_in(client, ("nightly.json", FILES["default"][1].replace(b"s3cr3t", b"other")))
    assert last_message(again) == "Imported: 1 unchanged."
    assert SourceFile.objects.count() == 1


@pytest.mark.parametrize("kind", ["default", "zip: template", "zip: app"])
def test_a_file_that_an_earlier_release_stored_whole_opens_whole_and_is_matched(client, kind):
    name, data = FILES[kind]
    whole = Upload(name, data)
    ((row, _),) = whole.rows()
    client.post("/import/", {"save": "1", "carried": whole.packed(), "chosen": row})
    assert download(client, Workflow.objects.get()).getvalue() == data
    assert last_message(bring_in(client, FILES[kind])) == "Imported: 1 unchanged."
    assert Workflow.objects.get().version == LastImport.objects.count() == 1
    assert SECRET not in unpacked(bytes(Workflow.objects.get().source.content))

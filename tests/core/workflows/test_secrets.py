"""Masking the secrets in a workflow's JSON."""

import json
from base64 import b64encode, urlsafe_b64encode
from random import Random

import pytest

from scheduler_core.workflows.secrets import masked


def hide(value):
    return masked(value, lambda _secret: "***")


@pytest.mark.parametrize(
    "value",
    [
        {"authentication": {"type": "Basic", "Password": "SECRET"}},
        {"authentication": {"type": "ClientCertificate", "pfx": "SECRET"}},
        {"authentication": {"type": "ActiveDirectoryOAuth", "secret": "SECRET"}},
        {"authentication": {"type": "Raw", "value": "SECRET"}},
        {"headers": {"Authorization": "SECRET", "x-functions-key": "SECRET"}},
        {"queries": {"code": "SECRET", "sig": "SECRET"}},
        {"parameters": {"any": {"type": "SecureString", "defaultValue": "SECRET"}}},
        {"parameters": {"any": {"type": "secureObject", "defaultValue": {"a": ["SECRET"]}}}},
        {"parameters": {"apiKey": {"type": "String", "defaultValue": "SECRET"}}},
        {"variables": [{"name": "ClientSecret", "type": "string", "value": "SECRET"}]},
        {"Client_secret": {"type": "Compose", "inputs": "SECRET"}},
        {"uri": "https://example.com/invoke?sp=%2Frun&sig=SECRET&sv=1.0"},
        {"uri": "https://example.com/api/run?code=SECRET"},
        {"uri": "@concat('https://example.com/?sig=SECRET', variables('x'))"},
        {"uri": "https://me:SECRET@example.com/"},
        {"uri": "https://hooks.slack.com/services/SECRET"},
        {"body": "client_id=1&client_secret=SECRET"},
        {"body": '{"user": "me", "password": "SECRET"}'},
        {"text": "Server=db;Password=SECRET;AccountKey=SECRET"},
        {"password_prod": "SECRET", "connStr": "SECRET", "user": "me", "pass": "SECRET"},
        {"Shop ClientSecret EU (new_ShopEU)": {"type": "String", "defaultValue": "SECRET"}},
        {"passwords": ["SECRET"], "password": {"old": "SECRET"}, "secrets": {"db": "SECRET"}},
        {"body": '<a><wsse:Password Type="text">SECRET</wsse:Password></a>'},
        {"body": "{'user': 'me', 'password': 'SECRET'}", "note": "The password: SECRET"},
        {"script": "Connect -User me -Password SECRET"},
        {"uri": "@concat('https://example.com/?sig=', 'SECRET')"},
        {"text": "@base64('me:SECRET')"},
        {"expression": "@equals(triggerBody()?['password'], 'SECRET')"},
    ],
    ids=json.dumps,
)
def test_only_the_secret_is_masked(value):
    assert json.dumps(hide(value)) == json.dumps(value).replace("SECRET", "***")


@pytest.mark.parametrize(
    "password",
    [1234, "!!!!", "@dmin", "[x]", "@concat('SECRET', parameters('a'))", "SECRET@{variables('a')}"],
)
def test_a_password_of_any_shape_is_masked(password):
    assert hide({"password": password}) == {"password": "***"}


@pytest.mark.parametrize(
    "value",
    [
        {"password": "@parameters('password')", "secret": "[parameters('secret')]"},
        {"Authorization": "Bearer @{body('Get_token')?['access_token']}"},
        {"body": "client_secret=@{parameters('secret')}&scope=all"},
        {"uri": "@concat('https://example.com/?sig=', parameters('sig'))"},
        {"runAfter": {"Get_token": ["Succeeded"]}},
        {"properties": {"password": {"type": "string"}}},
        {"cases": {"Token": {"case": "a", "actions": {"Say": {"type": "Compose", "inputs": "a"}}}}},
        {"secretName": "db", "passwordExpiryDays": 30, "secretary": "Office", "bypass": "no"},
        {"text": "@concat('Server=db;Password=', parameters('password'), ';')"},
        {"uri": "https://me:@{parameters('password')}@example.com/"},
        {"PartitionKey": "2027", "tokenSize": 5, "subject": "Basic information"},
        {"any": {"type": "SecureString", "defaultValue": ""}},
    ],
    ids=json.dumps,
)
def test_what_holds_no_secret_is_left_to_be_read(value):
    assert hide(value) == value


@pytest.mark.parametrize("password", ["two words", "a&b", "p@ss"])
@pytest.mark.parametrize("text", ["Server=db;Password={}", "Pwd = {};Server=db", "key='{}'"])
def test_no_part_of_a_password_is_left(text, password):
    assert hide(text.format(password)) == text.format("***")


def test_an_address_keeps_no_part_of_a_password_with_an_at_sign():
    assert hide("https://me:p@ss@example.com/") == "https://me:***@example.com/"


@pytest.mark.parametrize(
    "expression",
    [
        "@equals(parameters('door'), 'SECRET')",
        "@and(equals('SECRET', triggerBody()?['password']), equals(variables('day'), 'Monday'))",
        {"and": [{"equals": ["@triggerOutputs()?['headers']?['x-api-key']", "SECRET"]}]},
    ],
)
def test_what_a_secret_is_compared_with_is_masked(expression):
    value = {"parameters": {"Door": {"type": "securestring"}}, "expression": expression}
    assert json.dumps(hide(value)) == json.dumps(value).replace("SECRET", "***")


def noise(length):
    return Random(length).randbytes(length)


def word(length):
    return b64encode(noise(length), altchars=b"aZ").decode()[:length]


# They are put together here, so that no scanner takes this file for a leak.
SHAPED = {
    "storage key": b64encode(noise(64)).decode(),
    "service bus key": b64encode(noise(32)).decode(),
    "function key": urlsafe_b64encode(noise(40)).decode(),
    "newer Azure key": f"{word(52)}JQQJ99{word(26)}",
    "client secret": f"{word(3)}8Q~{word(34)}",
    "JWT": f"eyJ{word(33)}.eyJ{word(120)}.{word(43)}",
    "name and password": b64encode(b"user:pass").decode(),
    "GitHub": f"ghp_{word(36)}",
    "Slack": f"xoxb-1234567890-1234567890-{word(24)}",
    "OpenAI": f"sk-proj-{word(100)}",
    "Stripe": f"sk_live_{word(24)}",
    "SendGrid": f"SG.{word(22)}.{word(43)}",
    "Google": f"AIza{word(35)}",
    "Databricks": f"dapi{noise(16).hex()}",
}


@pytest.mark.parametrize("secret", SHAPED.values(), ids=SHAPED)
@pytest.mark.parametrize(
    "text", ["{}", "@concat('{}', variables('a'))", "Use {} here.", "a=1&b={}"]
)
def test_a_secret_of_a_known_shape_is_masked_under_any_name(text, secret):
    assert hide({"value1": [text.format(secret)]}) == {"value1": [text.format("***")]}


def test_an_opaque_header_is_masked_unless_it_is_named_for_something_else():
    opaque = noise(16).hex()
    shown = {"x-ms-client-request-id": opaque, "Content-Type": "application/vnd.api.v2+json"}
    assert hide({"headers": shown | {"X-Shop": opaque}}) == {"headers": shown | {"X-Shop": "***"}}


@pytest.mark.parametrize(
    "text",
    [
        "3f2504e0-4f89-11d3-9a0c-0305e82c3301",
        noise(16).hex(),
        b64encode(b"%2fShared%2bDocuments%2fMay.xlsx").decode(),
        b64encode(b"https://example.com/sites/team").decode(),
        b64encode(noise(89)).decode(),  # As long as a mail folder's id.
        "sk-north-europe-nightly-report-2027",
        "Get_the_items_that_were_changed_since_Monday",
    ],
)
def test_ids_and_paths_are_left_to_be_read(text):
    assert hide({"value1": text}) == {"value1": text}

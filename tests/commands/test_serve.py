"""The serve command, on one computer and behind a proxy."""

import re
import secrets
import socket

import pytest
from django.core.management import CommandError, call_command

from tests.support.servers import Visitor, environment, manage, serving

HOSTS, KEY = "SCHEDULE_DESIGNER_HOSTS", "SCHEDULE_DESIGNER_SECRET_KEY"
PROXY, DEBUG = "SCHEDULE_DESIGNER_PROXY", "SCHEDULE_DESIGNER_DEBUG"
DEPLOYED = {HOSTS: "schedules.example.com", KEY: secrets.token_urlsafe(50), PROXY: "127.0.0.1"}


def test_the_first_start_prints_a_link_and_the_account_outlives_a_restart(tmp_path, password):
    with serving(environment(tmp_path)) as server:
        link = server.process.stdout.readline().split(server.url)[1].strip()
        visitor = Visitor(server.url)
        fields = {"username": "first", "password1": password, "password2": password}
        assert visitor.post(link, fields).status == 302
        assert ".card" in visitor.get("/static/designer/site.css").text

    with serving(environment(tmp_path)) as server:
        again = Visitor(server.url)
        again.cookies = visitor.cookies
        assert again.get("/people/").status == 200
        server.process.terminate()
        assert server.process.stdout.read() == ""


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=rf"(?s)port {port} .* --port"):
            call_command("serve", port=port)


def test_an_impossible_port_is_explained():
    with pytest.raises(CommandError, match="0 to 65535"):
        call_command("serve", port=70_000)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "schedules.example.com"])
def test_serving_beyond_loopback_says_what_to_set(host):
    # The impossible port keeps this test from listening, should the refusal ever be lost.
    with pytest.raises(CommandError) as refusal:
        call_command("serve", host=host, port=-1)
    assert re.findall(r"SCHEDULE_DESIGNER_\w+", str(refusal.value)) == list(DEPLOYED)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({PROXY: ""}, PROXY),
        ({PROXY: "nginx"}, "must be the IP address"),
        ({KEY: "short"}, KEY),
        ({HOSTS: "https://schedules.example.com"}, "no scheme"),
        ({DEBUG: "1"}, f"Unset {DEBUG}"),
    ],
)
def test_a_wrong_deployment_setting_is_named(monkeypatch, settings, change, message):
    variables = DEPLOYED | change
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    settings.PUBLIC_HOSTS, settings.SECRET_KEY = [variables[HOSTS]], variables[KEY]
    settings.DEBUG = DEBUG in variables
    with pytest.raises(CommandError, match=message):
        call_command("serve", port=-1)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://user:hidden#word@localhost/name"),
        ("SCHEDULE_DESIGNER_DATA", __file__),
    ],
)
def test_a_place_for_data_that_cannot_be_used_is_named(tmp_path, name, value):
    result = manage("check", env=environment(tmp_path, **{name: value}))
    assert result.returncode == 1
    assert name in result.stderr
    assert "Traceback" not in result.stderr
    assert "hidden" not in result.stderr


def test_a_deployment_passes_djangos_checks(tmp_path):
    result = manage("check", "--deploy", env=environment(tmp_path, **DEPLOYED))
    assert result.stdout.strip() == "System check identified no issues (0 silenced)."


def test_behind_a_proxy(tmp_path, password):
    def visitor(forwarded_for, scheme="https"):
        headers = {"Host": DEPLOYED[HOSTS], "Origin": f"https://{DEPLOYED[HOSTS]}"}
        headers |= {"X-Forwarded-For": forwarded_for, "X-Forwarded-Proto": scheme}
        return Visitor(server.url, headers)

    def sign_in(forwarded_for, password):
        fields = {"username": "first", "password": password}
        return visitor(forwarded_for).post("/accounts/login/", fields)

    with serving(environment(tmp_path, **DEPLOYED)) as server:
        assert Visitor(server.url).get("/health/").status == 200
        assert Visitor(server.url).get("/manual/").status == 400
        upgrade = visitor("127.0.0.2", "http").get("/manual/")
        assert upgrade.headers["Location"] == "https://schedules.example.com/manual/"

        link = server.process.stdout.readline().split("https://schedules.example.com")[1].strip()
        fields = {"username": "first", "password1": password, "password2": password}
        first = visitor("127.0.0.2")
        assert "max-age" in first.post(link, fields).headers["Strict-Transport-Security"]
        assert first.cookies["sessionid"]["secure"]

        # Only the last address counts, which the proxy added. The visitor can write the others.
        tries = [sign_in(f"127.0.1.{n}, 127.0.0.3", "wrong").status for n in range(5)]
        assert tries == [200, 200, 200, 200, 429]
        assert sign_in("127.0.0.2", password).status == 302


def test_changing_a_password_in_the_wrong_database_says_what_to_set(tmp_path):
    result = manage("changepassword", "administrator", env=environment(tmp_path))
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "server's DATABASE_URL" in result.stderr

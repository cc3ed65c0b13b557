"""What waits in the session while a visitor signs in."""

import json
from datetime import timedelta
from random import Random

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from designer import clock
from designer.accounts.passwords import password_link_path
from designer.management.commands import serve
from designer.models import Workflow
from designer.submissions import sessions
from designer.submissions.sessions import KEPT_FOR
from tests.support.designing import Designer
from tests.support.workflows import daily, holding, save

NOISE = Random(0).randbytes(100_000).hex()


def test_a_draft_survives_signing_in_by_an_invitation(client, member, password, settings):
    Designer.open(client, daily(4)).post("/save/", name="early", description="Why")
    assert client.session.get_expiry_age() == KEPT_FOR.total_seconds()
    form = client.get(password_link_path(User.objects.create_user("newcomer"))).url
    fields = {"new_password1": password, "new_password2": password}
    Designer(client, client.post(form, fields, follow=True)).post("/save/")
    workflow = Workflow.objects.get(name="early", description="Why", owner__username="newcomer")
    assert list(workflow.definition["triggers"].values()) == [daily(4)]
    assert client.session.get_expiry_age() == settings.SESSION_COOKIE_AGE


def test_the_oldest_visitors_give_way_but_nobody_who_signed_in(member, password, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_VISITORS", 3)

    def visitor():
        client = Client()
        Designer.open(client, daily(4)).post("/save/", name="early")
        return client

    signed_in = visitor()
    signed_in.post(reverse("login"), {"username": member.username, "password": password})
    visitors = [visitor() for _ in range(5)]
    kept = {each.session.session_key for each in (signed_in, *visitors[2:])}
    assert set(Session.objects.values_list("pk", flat=True)) == kept
    assert signed_in.get(reverse("workflows")).wsgi_request.user == member


@pytest.mark.parametrize("bulk", [NOISE, "x" * 2**20], ids=["noise", "compressible"])
def test_a_large_draft_waits_in_the_page_and_not_on_the_server(client, member, bulk):
    definition = holding() | {"actions": {"Keep": {"type": "Compose", "inputs": bulk}}}
    held = Designer.open(client).post("/save/", name="big", code_text=json.dumps(definition))
    assert "too large to wait on the server" in held.text
    assert not Session.objects.exists()
    client.force_login(member)
    held.post("/save/")
    assert Workflow.objects.get().definition["actions"] == definition["actions"]


def test_two_tabs_each_keep_their_comment(client, member):
    url = save(member).get_absolute_url()
    ways = [client.post(url, {"version": 1, "comment": text}).url for text in ("One", "Two")]
    client.force_login(member)
    pages = [Designer.open(client, link=way.partition("=")[2].replace("%2F", "/")) for way in ways]
    assert [page.fields["comment"] for page in pages] == [["One"], ["Two"]]


def test_each_tabs_draft_waits_and_can_be_loaded_twice(client, member, now, monkeypatch):
    links = {}
    for hour, name in ((4, "early"), (22, "late")):
        page = Designer.open(client, daily(hour))
        links[name] = page.link
        page.post("/save/", name=name)
    client.force_login(member)
    for name in [*links] * 2:
        assert Designer.open(client, link=links[name]).fields["name"] == [name]
    monkeypatch.setattr(clock, "now", lambda: now + timedelta(minutes=2))
    assert Designer.open(client, link=links["late"]).fields["name"] == [""]


def test_a_draft_is_held_when_its_session_cannot_be_stored(client, db):
    def fail(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    page = Designer.open(client)
    page.post("/save/", name="first")
    with connection.execute_wrapper(fail):
        assert page.post("/save/", name="second").fields["name"] == ["second"]


def test_a_password_is_never_kept(client, db):
    response = client.post("/accounts/password/", {"old_password": "hunter2"})
    assert response.url == "/accounts/login/?next=/accounts/password/"
    assert not Session.objects.exists()


def test_the_server_clears_out_expired_sessions(transactional_db, monkeypatch):
    def stop(_seconds):
        raise StopIteration

    for days in (-1, 1):
        Session.objects.create(pk=f"day{days}", expire_date=timezone.now() + timedelta(days))
    monkeypatch.setattr(serve, "sleep", stop)
    with pytest.raises(StopIteration):
        serve.keep_house()
    assert Session.objects.get().pk == "day1"

"""Signing in through a provider: who is let in, as whom, and with which role."""

import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.test import Client

from designer.accounts.passwords import password_link_path
from designer.accounts.roles import role_of
from designer.management.commands.serve import require_an_administrator
from designer.models import Workflow
from tests.support.provider import OTHER_KEY, OTHER_TENANT, TENANT, local_provider

ROLES = {"MEMBERS": "Staff", "REVIEWERS": "Ops, Release managers", "ADMINISTRATORS": "Owners"}


@pytest.fixture
def provider(db, settings, monkeypatch):
    with local_provider(settings, monkeypatch) as running:
        yield running


def sign_in(provider, subject, client=None, **claims):
    """The user who is then signed in, and the page that they end on."""
    client = client or Client()
    provider.add(subject, **claims)
    way_home = provider.answer(client.get("/accounts/provider/").url, subject)
    page = client.get(way_home, follow=True)
    return get_user(client), page.text


def link(provider, user, subject):
    client = Client()
    client.force_login(user)
    provider.add(subject)
    address = client.post("/accounts/provider/link/").context["address"]
    return client.get(provider.answer(address, subject), follow=True).text


def test_the_subject_is_the_person_whatever_their_name(provider, administrator):
    first, _ = sign_in(provider, "s1")
    renamed, _ = sign_in(provider, "s1", preferred_username="renamed@example.com")
    successor, _ = sign_in(provider, "s2", preferred_username="s1@example.com")
    assert first == renamed != successor
    assert (first.username, successor.username) == ("s1@example.com", "s1@example.com-2")
    assert not first.has_usable_password()


def test_a_name_gives_nobody_an_account(provider, administrator):
    user, _ = sign_in(provider, "s1", preferred_username="Administrator", email="administrator")
    assert (user.username, role_of(user)) == ("Administrator-2", "member")


@pytest.mark.parametrize("tenant", [OTHER_TENANT, ""])
def test_another_tenant_is_refused(provider, administrator, tenant):
    user, page = sign_in(provider, "s1", tid=tenant)
    assert user.is_anonymous
    assert "another organisation" in page
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    "claims", [{"iss": "https://example.com"}, {"aud": "another-app"}, {"exp": 1}, {"nonce": "old"}]
)
def test_a_token_that_is_not_for_this_sign_in_is_refused(provider, administrator, claims):
    user, page = sign_in(provider, "s1", **claims)
    assert user.is_anonymous
    assert "did not confirm" in page


def test_a_token_signed_with_another_key_is_refused(provider, administrator):
    provider.signing_key = OTHER_KEY
    assert sign_in(provider, "s1")[0].is_anonymous


def test_a_wrong_client_secret_is_logged(provider, administrator, caplog):
    provider.configure(CLIENT_SECRET="expired")
    assert sign_in(provider, "s1")[0].is_anonymous
    assert "invalid_client" in caplog.text


def test_the_log_has_the_reason(provider, administrator, caplog, client):
    sign_in(provider, "s1", iss="https://elsewhere.example.com")
    assert "'iss'" in caplog.text
    state = parse_qs(urlsplit(client.get("/accounts/provider/").url).query)["state"]
    failure = {"error": "invalid_request", "error_description": "AADSTS50011:\nNo such URI"}
    client.get("/accounts/provider/return/", failure | {"state": state})
    assert r"AADSTS50011:\nNo such URI" in caplog.text


def test_someone_who_was_refused_can_choose_another_account(provider, administrator, client):
    def prompt():
        return parse_qs(urlsplit(client.get("/accounts/provider/").url).query).get("prompt")

    assert prompt() == ["select_account"]
    provider.configure(TENANT="", **ROLES)
    assert prompt() is None
    sign_in(provider, "s1", client)
    assert prompt() == ["login"]
    sign_in(provider, "s2", client, roles=["Staff"])
    assert prompt() is None


def test_each_tab_comes_back_to_its_own_page(provider, administrator, client):
    provider.add("s1")
    places = ["/?frequency=Day&hours=7", "/overview/"]
    tabs = [client.get("/accounts/login/", {"next": place}).text for place in places]
    for place, tab in zip(places, tabs, strict=True):
        button = unescape(re.search(r'href="(/accounts/provider/.*?)"', tab)[1])
        assert client.get(provider.answer(client.get(button).url, "s1")).url == place


def test_a_code_is_no_use_with_another_state(provider, administrator):
    first, second = Client(), Client()
    provider.add("s1")
    leaving = first.get("/accounts/provider/").url
    assert parse_qs(urlsplit(leaving).query)["code_challenge_method"] == ["S256"]
    code = parse_qs(urlsplit(provider.answer(leaving, "s1")).query)["code"]
    state = parse_qs(urlsplit(second.get("/accounts/provider/").url).query)["state"]
    page = second.get("/accounts/provider/return/", {"code": code, "state": state}, follow=True)
    assert get_user(second).is_anonymous
    assert "did not confirm" in page.text


def test_a_provider_that_does_not_answer(provider, administrator, client):
    provider.configure(ISSUER=provider.issuer + "/nowhere")
    assert "did not answer" in client.get("/accounts/provider/", follow=True).text


def test_the_provider_gives_and_takes_roles(provider):
    provider.configure(**ROLES)
    for claims, role in [
        ({"roles": ["Staff", "owners"]}, "administrator"),
        ({"groups": ["Release Managers"]}, "reviewer"),
        ({"roles": "Staff"}, "member"),
    ]:
        user, _ = sign_in(provider, "s1", **claims)
        assert (role_of(user), user.is_staff) == (role, role != "member")
    user, page = sign_in(provider, "s1", roles=["Sales"])
    assert user.is_anonymous
    assert "not been given access" in page


def test_a_role_with_no_variable_stays_ours(provider, administrator):
    provider.configure(REVIEWERS="Ops")
    link(provider, administrator, "s1")
    assert role_of(sign_in(provider, "s1", roles=["Ops"])[0]) == "administrator"


def test_a_guest_of_the_tenant_needs_a_role(provider, administrator):
    provider.configure(REVIEWERS="Ops")
    assert sign_in(provider, "s1", idp=f"https://sts.windows.net/{TENANT}/")[0].is_authenticated
    user, page = sign_in(provider, "s2", idp="live.com")
    assert user.is_anonymous
    assert "not been given access" in page
    assert role_of(sign_in(provider, "s2", idp="live.com", roles=["Ops"])[0]) == "reviewer"


def test_too_many_groups_is_not_taken_for_none(provider, administrator):
    provider.configure(REVIEWERS="Ops")
    user, page = sign_in(provider, "s1", _claim_names={"groups": "src1"})
    assert user.is_anonymous
    assert "more groups" in page


def test_a_member_cannot_use_up_the_first_account(provider):
    assert sign_in(provider, "s1")[0].is_anonymous
    assert not User.objects.exists()


def test_linking_after_a_first_sign_in_replaces_the_empty_account(provider, member):
    sign_in(provider, "s1")
    assert "You can now sign in as s1@example.com" in link(provider, member, "s1")
    assert list(User.objects.all()) == [member] == [sign_in(provider, "s1")[0]]
    assert "already linked to s1@example.com" in link(provider, member, "s2")


def test_an_account_with_work_is_unlinked_by_an_administrator(provider, member, administrator):
    made, _ = sign_in(provider, "s1", theirs := Client())
    Workflow.objects.create_workflow(made, name="Nightly", definition={"triggers": {}})
    assert "already linked to another account" in link(provider, member, "s1")
    (client := Client()).force_login(administrator)
    client.post(f"/people/{made.pk}/", {"action": "unlink"})
    assert get_user(theirs).is_anonymous
    assert "You can now sign in" in link(provider, member, "s1")


def test_nobody_is_unlinked_who_could_not_link_again(provider, client):
    provider.configure(**ROLES)
    provider.turn_passwords_off()
    member, _ = sign_in(provider, "s1", roles=["Staff"])
    sign_in(provider, "s2", client, roles=["Owners"])
    assert "Unlink" not in client.get("/people/").text
    client.post(f"/people/{member.pk}/", {"action": "unlink"})
    assert sign_in(provider, "s1", roles=["Staff"])[0] == member


def test_setting_a_role_says_that_the_provider_may_undo_it(provider, administrator, member, client):
    provider.configure(REVIEWERS="Ops")
    linked, _ = sign_in(provider, "s1")
    client.force_login(administrator)
    for user, is_said in ((linked, True), (member, False)):
        change = {"action": "role", "role": "reviewer"}
        page = client.post(f"/people/{user.pk}/", change, follow=True).text
        assert ("at each sign-in: reviewer." in page) == is_said


def test_with_passwords_off_none_can_be_changed(provider, administrator, password, client):
    provider.turn_passwords_off()
    client.force_login(administrator)
    assert get_user(client) == administrator
    new = dict.fromkeys(("new_password1", "new_password2"), "another long phrase")
    assert client.post("/accounts/password/", {"old_password": password, **new}).url == "/accounts/"
    administrator.refresh_from_db()
    assert administrator.check_password(password)


def test_with_passwords_off(provider, administrator, password, client):
    client.force_login(administrator)
    provider.turn_passwords_off()
    assert get_user(client).is_anonymous
    for path in ("/accounts/login/", "/admin/login/"):
        page = client.post(path, {"username": "administrator", "password": password}, follow=True)
        assert get_user(client).is_anonymous
        assert 'type="password"' not in page.text
    assert client.get(password_link_path(administrator), follow=True).status_code == 404
    with pytest.raises(CommandError, match="no administrator could sign in"):
        require_an_administrator()

    provider.configure(**ROLES)
    require_an_administrator()
    sign_in(provider, "s1", client, roles=["Owners"])
    assert client.get("/admin/").status_code == 200
    assert "Invite someone" not in client.get("/people/").text
    assert 0 < client.session.get_expiry_age() <= 12 * 3600

"""The table of fields agrees with the page, and decides what a link holds."""

import re
from html import unescape

from django.http import QueryDict

from designer.design.form.spec import ERROR_AT, FIELDS, LINKED, PRIVATE

# These belong to the request or to the code editor, and are no part of a draft.
NOT_IN_A_DRAFT = {"action", "posted", "csrfmiddlewaretoken", "code_text", "code_shown", "box_shown"}
WITH_A_WAIT = {"wait": "delay", "wait_value": "5", "wait_unit": "Minute"}


def test_each_row_has_a_control_and_each_control_a_row(client):
    page = client.get("/", WITH_A_WAIT).text
    controls = set(re.findall(r'<(?:input|select|textarea|button)[^>]* name="(\w+)"', page))
    assert sorted(controls - NOT_IN_A_DRAFT) == sorted(each.name for each in FIELDS)


def test_each_azure_key_has_a_place_for_its_error(client):
    places = set(re.findall(r'id="error-(\w+)"', client.get("/").text))
    assert set(ERROR_AT.values()) <= places


def test_a_link_holds_the_linked_fields_and_no_others(client):
    typed = {each.name: "7" for each in FIELDS} | dict.fromkeys(PRIVATE, "secret")
    page = client.post("/", typed | {"posted": "1"}, headers={"HX-Request": "true"}).text
    link = unescape(re.search(r'data-link="([^"]*)"', page)[1])
    assert set(QueryDict(link.partition("?")[2])) == set(LINKED)
    assert "secret" not in link

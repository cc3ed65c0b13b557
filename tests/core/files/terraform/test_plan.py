"""The JSON of `terraform show`."""

import json

from tests.support.terraform import only, read

KIND = "azurerm_logic_app_trigger_recurrence"
ITS_ID = "/subscriptions/0/resourceGroups/rg/providers/Microsoft.Logic/workflows/nightly"
DAILY = {"name": "daily", "frequency": "Day", "interval": 1, "start_time": None}
SCHEDULE = [{"at_these_hours": [7], "at_these_minutes": [], "on_these_days": None}]


def entry(kind, **more):
    return {"address": f'module.m["a"].{kind}.it', "mode": "managed", "type": kind, **more}


def shown(**parts):
    return {
        "out.json": json.dumps({"format_version": "1.2", "terraform_version": "1.9.0", **parts})
    }


def plan(after, sensitive=None, **expressions):
    expressions["logic_app_id"] = {"references": ["azurerm_logic_app_workflow.it"]}
    module = {"resources": [{"address": f"{KIND}.it", "expressions": expressions}]}
    unknown = {"id": True, "logic_app_id": True, "time_zone": True}
    change = {"after": after, "after_unknown": unknown, "after_sensitive": sensitive or {}}
    return shown(
        resource_changes=[
            entry("azurerm_logic_app_workflow", change={"after": {"name": "nightly"}}),
            entry(KIND, change=change),
        ],
        configuration={"root_module": {"module_calls": {"m": {"module": module}}}},
    )


def test_a_plan_joins_a_trigger_to_a_workflow_that_has_no_id_yet():
    workflow, trigger = only(plan(DAILY | {"schedule": SCHEDULE}))
    assert workflow.name == "nightly"
    assert trigger.trigger["recurrence"] == {
        "frequency": "Day",
        "interval": 1,
        "schedule": {"hours": [7]},
    }


def test_what_a_plan_marks_as_sensitive_or_unknown_stays_so():
    files = plan(DAILY | {"interval": 4711}, {"interval": True}, time_zone={"references": ["a.b"]})
    workflow, trigger = only(files)
    assert "4711" not in json.dumps(workflow.definition.json)
    assert [n.field for n in workflow.sources(trigger) if n.unknown] == ["interval", "timeZone"]


def test_a_trigger_that_a_plan_destroys_is_gone():
    assert [each.triggers for each in read(plan(None)).workflows] == [[]]


def test_a_state_joins_by_id():
    resources = [
        entry("azurerm_logic_app_workflow", values={"id": ITS_ID, "name": "a", "enabled": False}),
        entry(KIND, values=DAILY | {"logic_app_id": ITS_ID.lower(), "time_zone": "UTC"}),
    ]
    workflow, trigger = only(
        shown(values={"root_module": {"child_modules": [{"resources": resources}]}})
    )
    assert (workflow.name, workflow.hosting.is_enabled) == ("a", False)
    assert trigger.trigger["recurrence"]["timeZone"] == "UTC"


def test_a_plan_that_was_cut_down_to_its_values_is_named_as_not_read():
    module = {"resources": [entry(KIND, values=DAILY)]}
    [problem] = read(shown(planned_values={"root_module": module})).problems
    assert "no resource_changes" in str(problem)

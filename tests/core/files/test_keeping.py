"""The work of finding what a project's workflows need."""

import pytest

from scheduler_core.files import UnreadableFile
from scheduler_core.files.keeping import essentials as keeping
from scheduler_core.files.keeping import trials
from scheduler_core.files.project import Project
from scheduler_core.files.raw.tree import MemoryTree
from scheduler_core.files.search import contents_of
from tests.support.projects import as_bytes, bicep_workflow


def kept(files):
    project = Project(MemoryTree(as_bytes(files)))
    return keeping.essentials(project, contents_of(project).workflows, trials.Allowance(0)).files


def test_a_reference_to_a_key_is_kept_but_not_a_password_that_is_spelt_like_one():
    template = "param all object\nparam key string" + bicep_workflow("all[key].hour")
    values = "using 'main.bicep'\nparam key = 'west'\nparam all = {\n  west: { hour: 4 }\n"
    values += "  admin: 1\n  password: 'admin'\n}"
    data = kept({"main.bicep": template, "prod.bicepparam": values})["prod.bicepparam"]
    assert b"'west'" in data
    assert b"'admin'" not in data


def test_evaluation_counts_towards_the_limit_however_short_the_files(monkeypatch):
    monkeypatch.setattr(trials, "MOST_READ_AGAIN", 10_000)
    files = {"prod.bicepparam": "using 'main.bicep'\nparam key = 'needed'"}
    hour = "length(key) + length(filter(range(0, {}), n => n == 0))"
    assert kept(files | {"main.bicep": "param key string" + bicep_workflow(hour.format(1))})
    with pytest.raises(UnreadableFile, match="too many"):
        kept(files | {"main.bicep": "param key string" + bicep_workflow(hour.format(2000))})

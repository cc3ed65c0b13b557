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


def callers(count, module):
    """Each needs its stage, which no workflow shows, and does not need its other setting."""
    files = {}
    for number in range(count):
        called = module.format(number)
        files[called] = "param hour int" + bicep_workflow("hour")
        files[f"{number}/main.bicep"] = (
            f"param stage string\nparam other string\nmodule m '../{called}' = {{\n"
            "  name: 'm'\n  params: { hour: stage == 'live' ? 3 : 4 }\n}"
        )
        files[f"{number}/main.bicepparam"] = (
            "using 'main.bicep'\nparam stage = 'live'\nparam other = 'unneeded'"
        )
    return files


@pytest.mark.parametrize("module", ["modules/shared.bicep", "modules/{}.bicep"])
def test_the_bytes_read_again_grow_as_the_project_does(monkeypatch, module):
    read, sizes = trials.Trials.read, []

    def counted(self, files):
        sizes.append(sum(map(len, files.values())))
        return read(self, files)

    monkeypatch.setattr(trials.Trials, "read", counted)
    totals = []
    for count in (10, 40):
        files = kept(callers(count, module))
        values = [data for path, data in files.items() if path.endswith("param")]
        assert len(values) == count
        assert all(b"'live'" in each and b"unneeded" not in each for each in values)
        totals.append(sum(sizes))
        sizes.clear()
    assert totals[1] < 4.5 * totals[0]


def test_a_group_that_needs_more_than_is_plain_gets_it_beside_others():
    files = callers(2, "modules/{}.bicep") | {
        "other/main.bicep": "import {twice} from 'more.bicep'" + bicep_workflow("twice(2) + 1"),
        "other/more.bicep": "@export()\nfunc twice(n int) int => n * 2",
    }
    assert kept(files | {"other/notes.bicep": "var unneeded = 1"}).keys() == files.keys()


@pytest.mark.parametrize(("other", "is_kept"), [("", True), ("param other = 'unneeded'", False)])
def test_comments_go_from_a_file_of_values_that_cannot_be_handed_out_anyway(other, is_kept):
    template = "param hour int\nparam other string = ''" + bicep_workflow("hour")
    values = f"using 'main.bicep'\nparam hour = 4 // was hunter2\n{other}"
    data = kept({"main.bicep": template, "prod.bicepparam": values})["prod.bicepparam"]
    assert (b"hunter2" in data) == is_kept

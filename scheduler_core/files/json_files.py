"""Reading a project's JSON files: triggers, definitions and templates, in each environment."""

from collections.abc import Iterator
from dataclasses import replace

from scheduler_core import lazy
from scheduler_core.azure_json import get
from scheduler_core.files import terraform
from scheduler_core.files.arm.templates import is_template, template_workflows, workflows_in
from scheduler_core.files.environments.parameter_files import JSON_ENDINGS, ParameterFiles
from scheduler_core.files.environments.solutions import Solutions
from scheduler_core.files.environments.standard_apps import app_environments, is_app_file
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.found.deployed import Around, found_workflow
from scheduler_core.files.found.model import FoundWorkflow, is_trigger
from scheduler_core.files.json.file import JsonFile
from scheduler_core.files.listings.resources import is_listing, listed_workflows
from scheduler_core.files.project import Deployment, Project
from scheduler_core.files.raw.paths import EXTENSIONS, YAML_ENDINGS
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.files.raw.zips import ZipTree
from scheduler_core.files.values.model import Value
from scheduler_core.triggers.jobs import is_job

# A file without these is not parsed. One without the second is not complained of if it is broken.
_WORDS = lazy.pattern(
    rb"triggers|recurrence|workflowdefinition|microsoft\.logic/workflows|templatelink"
)
_SURE_WORDS = lazy.pattern(
    rb"""(?:triggers|recurrence)\\?["']?\s*:|workflowdefinition|microsoft\.logic/"""
)
_VALUES_WORDS = lazy.pattern(rb"deploymentparameters\.json|environmentvariable")
_LINKS = lazy.pattern(rb"templatelink")
_SURE_NAMES = ("workflow.json", "definition.json")
_ONLY_LOADED = (*YAML_ENDINGS, ".hcl")
_TEXT_TEMPLATES = (".tpl", ".tmpl")
_OTHER_LANGUAGES = "scheduler_core.files.other_languages"
_holds_schedule = lazy.function(_OTHER_LANGUAGES, "holds_schedule")
_refuse_if_scheduled = lazy.function(_OTHER_LANGUAGES, "refuse_if_scheduled")


def read_json_files(project: Project) -> Iterator[FoundWorkflow]:
    """Find the workflows in the JSON files that nothing else has loaded."""
    parameter_files, solutions = ParameterFiles(project), Solutions(project)
    found: list[FoundWorkflow] = []
    for path in _paths(project):
        if path in project.loaded or path.lower().endswith(terraform.JSON_ENDINGS):
            continue
        if path in project.tables:
            continue
        with project.noting(path):
            if file := _parsed(project, path):
                found += _in_each_environment(project, path, file, parameter_files, solutions)
    # A later template may have linked to a file, or taken a definition from it as a parameter.
    used = project.loaded | {each.environment for each in found}
    return (each for each in found if each.deployment.files[0] not in used)


def is_unrelated(project: Project, path: str) -> bool:
    """Whether a file that is not sound JSON shows no sign of a workflow or of values for one."""
    name = name_of(path).lower()
    if name.endswith(_ONLY_LOADED):
        return not _holds_schedule(project, path)
    if name.endswith(_TEXT_TEMPLATES):
        return not project.mentions(path, _SURE_WORDS)
    if not name.endswith(JSON_ENDINGS) or name.endswith(terraform.JSON_ENDINGS):
        return False
    if name in _SURE_NAMES or "param" in name or is_app_file(path):
        return False
    return not (project.mentions(path, _SURE_WORDS) or project.mentions(path, _VALUES_WORDS))


def _paths(project: Project) -> list[str]:
    """The chosen files, and those near them that may take values from one or link to one."""
    paths = project.paths(*JSON_ENDINGS)
    # A file that is named is read as JSON whatever its ending, unless another reader takes it.
    others = [path for path in project.named if not path.lower().endswith(EXTENSIONS)]
    chosen = set(filter(project.is_chosen, paths))
    if len(chosen) < len(paths):
        givers = (
            path for path in chosen if is_app_file(path) or project.mentions(path, _VALUES_WORDS)
        )
        above = {folder for path in chosen for folder in _folders_above(path)}
        linking = [p for p in paths if folder_of(p) in above and project.mentions(p, _LINKS)]
        for area in {folder_of(folder_of(folder_of(path))) for path in givers}:
            chosen.update(project.paths_in(area, *JSON_ENDINGS))
        chosen.update(linking)
    return [path for path in paths if path in chosen] + others


def _folders_above(path: str) -> Iterator[str]:
    while path:
        yield (path := folder_of(path))


def _parsed(project: Project, path: str) -> JsonFile | None:
    is_sure = path in project.named or name_of(path).lower() in _SURE_NAMES
    if not (is_sure or project.mentions(path, _WORDS)):
        project.passed_over.add(path)
        return None
    if isinstance(project.tree, ZipTree):
        project.tree.count_values(project.data(path))
    try:
        return project.json(path)
    except UnreadableFile:
        if is_sure or project.mentions(path, _SURE_WORDS):
            _refuse_if_scheduled(project, path)  # It says more than an error of JSON would.
            raise
    project.passed_over.add(path)
    return None


def _in_each_environment(
    project: Project,
    path: str,
    file: JsonFile,
    parameter_files: ParameterFiles,
    solutions: Solutions,
) -> Iterator[FoundWorkflow]:
    def begin(environment: str) -> tuple[Value, Deployment]:
        deployment = project.deployment(path, environment)
        deployment.budget.allow_for(file.text)
        return file.value(deployment.budget), deployment

    top, deployment = begin("")
    if terraform.is_shown(top):
        yield from terraform.read_shown(top, deployment)
    elif is_listing(top):
        yield from listed_workflows(top, deployment)
    elif is_template(top) and not any(map(is_trigger, file.document.value.values())):
        declared = get(file.document.value, "parameters")
        for environment, given in parameter_files.of(
            path, declared if isinstance(declared, dict) else ()
        ):
            top, deployment = begin(environment)
            values = given.value(deployment.budget).get("parameters") if given else None
            yield from template_workflows(top, values, deployment)
    elif environments := [*app_environments(project, path), *solutions.environments(path)]:
        for environment, workflow_values in environments:
            top, deployment = begin(environment)
            yield from _workflows(top, replace(deployment, workflow_values=workflow_values))
    else:
        yield from _workflows(top, deployment)


def _workflows(top: Value, deployment: Deployment) -> Iterator[FoundWorkflow]:
    if is_trigger(top.raw):
        yield _alone(top, deployment)
    elif isinstance(top.raw, list) and any(map(is_trigger, top.raw)):
        yield from (_alone(each, deployment) for each in top.data if is_trigger(each.raw))
    elif isinstance(top.raw, dict) and any(map(is_trigger, top.raw.values())):
        yield found_workflow(top.constant({"triggers": top}), Around(), deployment)
    else:
        yield from workflows_in(top, deployment)


def _alone(trigger: Value, deployment: Deployment) -> FoundWorkflow:
    name = trigger.scalar("timerjobid" if is_job(trigger.raw) else "type")
    name = name if name and isinstance(name, str) else "Recurrence"
    definition = trigger.constant({"triggers": {name: trigger}})
    return replace(found_workflow(definition, Around(), deployment), bare=name)

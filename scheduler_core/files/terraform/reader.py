"""Reading each root module of a project, in each of its environments."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, NoReturn

from scheduler_core.expressions import Unknown
from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.project import Project
from scheduler_core.files.terraform.environments import Environment, Environments
from scheduler_core.files.terraform.instances import Instance, Run
from scheduler_core.files.terraform.loops import Copy
from scheduler_core.files.terraform.modules import Module, Modules, may_hold_schedule
from scheduler_core.files.terraform.pipelines import Pipelines
from scheduler_core.files.terraform.provider import (
    deployed_workflows,
    holds_no_workflow,
    may_deploy,
)
from scheduler_core.files.terraform.terragrunt import Terragrunt
from scheduler_core.files.values.model import Deferred, Value
from scheduler_core.files.values.places import Place


class _Applied(NamedTuple):
    run: Run
    workflows: list[FoundWorkflow]


class _Setters(NamedTuple):
    """What sets variables from outside Terraform's files."""

    terragrunt: Terragrunt
    pipelines: Pipelines


def configured_workflows(project: Project, that_matter: set[str]) -> Iterator[FoundWorkflow]:
    """Find the workflows that are deployed by the root modules with files `that_matter`."""
    modules = Modules(project)
    modules.unrelated.update(each for each in modules.templating if _is_unrelated(modules, each))
    for module in modules.by_folder.values():
        if module not in modules.deploying:
            project.passed_over.update(module.paths)
    roots = [root for root in modules.roots() if root.files]
    environments = Environments(project, modules, roots)
    # Nothing is chosen in this one, so nothing that is read in it is complained of.
    trial = Project(project.tree, (), zipped=project.zipped, budget=project.budget)
    setters = _Setters(Terragrunt(project), Pipelines(project))
    for root in (each for each in roots if not that_matter.isdisjoint(each.paths)):
        for environment in _environments(trial, root, environments):
            yield from _apply(project, modules, root, environment, setters).workflows


def _is_unrelated(modules: Modules, module: Module) -> bool:
    """Whether a module's templates hold no workflow, whatever it is given.

    Large projects have many such modules, which each environment would otherwise go through.
    """
    if not module.files or any(map(may_hold_schedule, module.named("module").values())):
        return False
    trial = Project(module.project.tree, (), budget=module.project.budget)
    deployment = trial.deployment(module.paths[0])
    anything = Deferred(Place(module.files[0]), deployment.budget, _any_value)
    inputs = dict.fromkeys(module.named("variable"), anything)
    instance = Instance(Run(modules, module), module, Copy(deployment), inputs)
    try:
        return all(map(holds_no_workflow, instance.own_resources(may_deploy)))
    except Unknown:
        return False


def _any_value() -> NoReturn:
    raise Unknown("It may have any value.")


def _environments(trial: Project, root: Module, found: Environments) -> list[Environment]:
    """The environments in which a root module is deployed."""
    automatic, named = found.automatic(root), found.named(root)
    if not named:
        return [automatic]
    alone = _apply(trial, found.modules, root, automatic)
    # A module for many purposes has many such files, and most set nothing that matters here.
    if not any(each.triggers for each in alone.workflows):
        named = [each for each in named if each.names & alone.run.read] or named[:1]
    # terraform.tfvars is an environment by itself, unless it leaves a needed value to the others.
    is_partial = any(each.names & alone.run.unset for each in named)
    is_alone = automatic.files and not is_partial and not root.project.parameter_files
    return [automatic, *named] if is_alone else named


def _apply(
    project: Project,
    modules: Modules,
    root: Module,
    environment: Environment,
    setters: _Setters | None = None,
) -> _Applied:
    deployment = project.deployment(root.paths[0], environment.path).entering(*root.paths[1:])
    run = Run(modules, root)
    inputs: dict[str, Value] = {}
    for setter in setters or ():
        inputs |= setter.inputs(root, deployment.budget)
    # Someone who names the file that sets a variable asks about what it deploys.
    setting = {project.path_of(each.place.file) for each in inputs.values()}
    deployment = replace(deployment, files=(*deployment.files, *setting & project.named.keys()))
    for file in environment.files:
        values = file.values(deployment.budget)
        if setters and file.path not in project.parameter_files:
            values = {n: each for n, each in values.items() if not setters.pipelines.overrides(n)}
        inputs |= values
    try:
        resources = list(Instance(run, root, Copy(deployment), inputs).resources(may_deploy))
        loops = set(run.read)
        workflows = deployed_workflows(resources)
        if all(each.is_imagined for each in resources):
            run.read = loops  # Only a value that fills an empty loop could deploy anything.
        return _Applied(run, workflows)
    except Unknown as reason:
        deployment.cannot_read(Place(root.files[0]), "The module", reason)
        return _Applied(run, [])

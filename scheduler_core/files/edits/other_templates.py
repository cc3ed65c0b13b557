"""Whether a template that deploys no workflow takes a value from the same file as one that does.

Such templates are not evaluated, as a repository may have thousands. So this goes by their words,
and where those leave a doubt, the value is taken to be shared.
"""

import re
from contextlib import suppress

from scheduler_core.files.environments.parameter_files import JSON_ENDINGS, ParameterFiles
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import TERRAFORM_ENDINGS
from scheduler_core.files.raw.tree import folder_of, name_of
from scheduler_core.files.values.places import Place, SourceFile

_TEMPLATE = re.compile(rb"deploymenttemplate\.json")
_KEY = re.compile(r"""([A-Za-z_][\w-]*+)["']?(?: \w++)?[ \t]*+[:=]""")
_DECLARED = re.compile(r"(?m)^[ \t]*+(?:param|var)[ \t]++(\w++)")
_NO_NAME = ("value", "defaultvalue")


def use_elsewhere(project: Project, literal: Place) -> Place | None:
    """A line that seems to use `literal`, in a template that reading `project` passed over."""
    path, name = project.path_of(literal.file), _name_of(literal)
    if not name or literal.file.address.member:
        return None
    templates, parameter_files = _templates(project), ParameterFiles(project)
    takers = [each for each in templates if _takes(parameter_files, each, path)]
    use = re.compile(rf"(?i)(?<![\w-]){re.escape(name)}(?![\w-])")
    # One may hand all that it takes to a module, which then has the name.
    for each in [*takers, *templates] if takers else ():
        if found := use.search(each.text):
            return Place(each, found.span())
    return None


def _name_of(literal: Place) -> str:
    """The name under which a literal is written, or "" if that cannot be told."""
    file, at = literal
    if (keys := file.keys_of(at)) is not None:
        names = [key for key in keys if not key.isdigit()]
    else:
        start = file.text.rfind("\n", 0, at[0]) + 1 if at else 0
        line = file.text[start : at[0]] if at else ""
        names = [*_KEY.findall(line), *_DECLARED.findall(line)]
    return next((each for each in reversed(names) if each.lower() not in _NO_NAME), "")


def _templates(project: Project) -> list[SourceFile]:
    files = []
    for path in sorted(project.passed_over - project.loaded):
        is_source = path.lower().endswith((".bicep", *TERRAFORM_ENDINGS))
        if is_source or project.mentions(path, _TEMPLATE):
            with suppress(UnreadableFile):
                files.append(project.text(path))
    return files


def _takes(files: ParameterFiles, template: SourceFile, path: str) -> bool:
    """Whether a template loads or imports the file at `path`, or may be given its values."""
    project, own = files.project, template.path
    written = rf"""(?i)["'](?:\$\{{path\.\w+\}}/)?((?:[^"'\n$]*/)?{re.escape(name_of(path))})["']"""
    for each in re.findall(written, template.text):
        with suppress(UnreadableFile):
            if project.locate(folder_of(own), each) == path:
                return True
    if own.lower().endswith(TERRAFORM_ENDINGS):
        # One in a root module's folder is that module's own. Any other may serve several.
        is_values = path.lower().endswith((".tfvars", ".tfvars.json"))
        return is_values and not _is_in_a_module(project, path)
    if not (path.lower().endswith(JSON_ENDINGS) and files.is_one(path)):
        return False
    return any(each == path for each, _ in files.of(own, re.findall(r"\w+", template.text)))


def _is_in_a_module(project: Project, path: str) -> bool:
    while path:
        names = project.names_in(path := folder_of(path))
        if any(name.lower().endswith(TERRAFORM_ENDINGS) for name in names):
            return True
    return False

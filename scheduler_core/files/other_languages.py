"""Telling that a file declares a scheduled trigger in a language that we don't read.

Pulumi, Crossplane, Ansible, an SDK or a script may deploy one. Only its words are looked at, so a
file is named only where they leave little doubt.
"""

from scheduler_core import lazy
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.project import Project
from scheduler_core.files.raw.text import searchable

_YAML_ENDINGS = (".yaml", ".yml")
_CODE_ENDINGS = (
    *(".ts", ".mts", ".js", ".mjs", ".cjs", ".py", ".cs", ".csx", ".fs", ".go", ".java"),
    *(".ps1", ".psm1", ".sh"),
)
# Tests, manuals and other people's libraries deploy nothing. A folder called "test" may be a stage.
_NOT_DEPLOYED = lazy.pattern(
    r"(?i:(?:^|/)(?:docs?|(?:[^/]+\.|__)?tests(?:__)?|(?:__)?(?:fixtures|mocks)(?:__)?|testdata"
    r"|src/test|site-packages|vendor)/"
    r"|(?:^|/)test_[^/]*\.py$|[._](?:tests?|spec|d|min)\.(?!ya?ml)\w+$)|[a-z]Tests?\.\w+$"
)
_COMMENT = lazy.pattern(rb"(?m)^[ \t]*+(?:#|//|/?\*).*+")
_API_SPEC = lazy.pattern(rb"(?m)^(?:openapi:|swagger:|kind: *customresourcedefinition)")
_IS = rb"""[\\"'`\]]{0,4}[ \t]*+[:=,][ \t]*+"""  # After a key, in any of these languages.
# With a value: a schema has an object there, and an interface a type.
_FREQUENCY = lazy.pattern(
    rb"frequency" + _IS + rb"(?!str(?:ing)?\b|.interval\b)[^\s{]|\.frequency\("
)
_NEAR = 2000  # How far into its recurrence that may be, in bytes.
_TRIGGERS = lazy.pattern(rb"triggers" + _IS)
_RECURRENCE = lazy.pattern(rb"recurrence" + _IS)
_RECURRENCE_TYPE = lazy.pattern(rb"type" + _IS + rb"""[\\"'`]*+(?:recurrence|slidingwindow)\b""")
_LOGIC_APPS = lazy.pattern(
    rb"microsoft\.logic\b|workflowdefinition\.json|logic\.azure\.|(?:new|set)-az(?:urerm)?logicapp"
    rb"|az logic workflow|logicmanagementclient|resourcemanager[./]logic|logicapps?[.:/_]?trigger"
    rb"|logic[.:/](?:v\d\w*+[.:])?(?:new)?workflow\b"
    rb"|azure(?:[-_]?native)?[./:]logic(?:apps)?\b"
)
# The azurerm provider's own resource, as Pulumi, Crossplane and Terraform's CDK spell it.
_TRIGGER_RESOURCE = lazy.pattern(
    rb"logicapps[.:](?:new)?triggerrecurrence\b|logicapptriggerrecurrence\("
    rb"|kind: *apptriggerrecurrence"
)


def note_in_folders(project: Project) -> None:
    """Note each such file in the chosen folders that nothing has loaded."""
    for path in project.paths(*_YAML_ENDINGS, *_CODE_ENDINGS):
        if path not in project.loaded and path not in project.named and project.is_chosen(path):
            with project.noting(path):
                refuse_if_scheduled(project, path)


def refuse_if_scheduled(project: Project, path: str) -> None:
    """Raise UnreadableFile if the file is YAML or code that declares a scheduled trigger."""
    if holds_schedule(project, path):
        raise UnreadableFile(
            "It declares a scheduled trigger in YAML that no template loads, or in code, and "
            "neither is read. Check the definition as JSON, or a listing of what is deployed, "
            "and exclude this file."
        )


def holds_schedule(project: Project, path: str) -> bool:
    """Whether the file is YAML or code that declares a scheduled trigger."""
    name = path.lower()
    try:
        is_other = name.endswith((*_YAML_ENDINGS, *_CODE_ENDINGS))
        text = searchable(project.tree.read(path)) if is_other else b""
    except UnreadableFile:
        return False
    if b"recurrence" not in text or _NOT_DEPLOYED.search(path):
        return False
    text = _COMMENT.sub(b"", text)
    starts = (each.start() for each in _FREQUENCY.finditer(text))
    has_timing = any(b"recurrence" in text[max(at - _NEAR, 0) : at] for at in starts)
    if _API_SPEC.search(text) or not has_timing:
        return False
    if _TRIGGERS.search(text) and _RECURRENCE.search(text):
        # Data Factory and others have such triggers too, but not of this type.
        is_definition = name.endswith(_YAML_ENDINGS) and _RECURRENCE_TYPE.search(text)
        if is_definition or _LOGIC_APPS.search(text):
            return True
    return bool(_TRIGGER_RESOURCE.search(text))

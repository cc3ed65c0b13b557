"""Telling that a file declares a scheduled trigger in a language that we don't read.

Pulumi, Crossplane, Ansible, an SDK or a script may deploy one. Only its words are looked at, so a
file is named only where they leave little doubt.
"""

from scheduler_core import lazy
from scheduler_core.files.errors import UnreadableFile
from scheduler_core.files.project import Project
from scheduler_core.files.raw.paths import YAML_ENDINGS
from scheduler_core.files.raw.text import searchable

_CODE_ENDINGS = (
    *(".ts", ".mts", ".js", ".mjs", ".cjs", ".py", ".cs", ".csx", ".fs", ".go", ".java"),
    *(".ps1", ".psm1", ".sh", ".bash"),
)
# Tests, manuals and other people's libraries deploy nothing. A folder called "test" may be a stage.
_NOT_DEPLOYED = lazy.pattern(
    r"(?i:(?:^|/)(?:docs?|(?:[^/]+\.|__)?tests(?:__)?|(?:__)?(?:fixtures|mocks)(?:__)?|testdata"
    r"|src/test|site-packages|vendor)/"
    r"|(?:^|/)test_[^/]*\.py$|[._](?:tests?|spec|d|min)\.(?!ya?ml)\w+$)|[a-z]Tests?\.\w+$"
)
_COMMENT = lazy.pattern(rb"(?m)^[ \t]*+(?:#|//|/?\*).*+")
_FENCED = lazy.pattern(rb"(?s)(?:\\?`){3}json.*?(?:(?:\\?`){3}|\Z)")  # An example in Markdown.
_API_SPEC = lazy.pattern(rb"(?m)^(?:openapi:|swagger:|kind: *customresourcedefinition)")
_IS = rb"""[\\"'`\]]{0,4}[ \t]*+[:=,][ \t]*+"""  # After a key, in any of these languages.
# With a value: a schema has an object there, an interface a type, and a tag of Go's an option.
# After an index, it is a tool that edits other files' triggers.
_FREQUENCY = lazy.pattern(
    rb"""(?<!\]\[["'])frequency"""
    + _IS
    + rb"(?!.?str(?:ing)?\b|.interval\b|omitempty)[^\s{]|\.frequency\("
)
_NEAR = 2000  # How far into its recurrence that may be, in bytes.
_TRIGGERS = lazy.pattern(rb"triggers" + _IS)
_RECURRENCE = lazy.pattern(rb"recurrence" + _IS)
_RECURRENCE_TYPE = lazy.pattern(rb"type" + _IS + rb"""[\\"'`]*+(?:recurrence|slidingwindow)\b""")
# Pulumi's resources that take a definition or a trigger.
_PULUMI = rb"logic(?:apps)?[.:/](?:v\d\w*+[.:])?(?:new)?(?:workflow|triggercustom)\b"
_DEPLOYS = lazy.pattern(_PULUMI)
_LOGIC_APPS = lazy.pattern(
    rb"microsoft\.logic\b|workflowdefinition\.json|logic\.azure\.|(?:new|set)-az(?:urerm)?logicapp"
    rb"|az logic workflow|logicmanagementclient|resourcemanager[./]logic|logicapps?[.:/_]?trigger"
    rb"|azure(?:[-_]?native)?[./:]logic(?:apps)?\b|" + _PULUMI
)
# The azurerm provider's own resource, as Pulumi, Crossplane and Terraform's CDK spell it.
_TRIGGER_RESOURCE = lazy.pattern(
    rb"logicapps[.:/](?:new)?triggerrecurrence\b|(?:logicapp|new )triggerrecurrence\("
    rb"|kind: *apptriggerrecurrence\b"
)
_STANDARD_SDK = b"workflowtriggers.builtin.createrecurrencetrigger("


def note_in_folders(project: Project) -> None:
    """Note each such file in the chosen folders that nothing has loaded."""
    for path in project.paths(*YAML_ENDINGS, *_CODE_ENDINGS):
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
        is_other = name.endswith((*YAML_ENDINGS, *_CODE_ENDINGS))
        text = searchable(project.tree.read(path)) if is_other else b""
    except UnreadableFile:
        return False
    if b"recurrence" not in text or _NOT_DEPLOYED.search(path):
        return False
    text = _FENCED.sub(b"", _COMMENT.sub(b"", text))
    if _API_SPEC.search(text):
        return False
    # Here the timing may be a default, or come from a setting.
    if _STANDARD_SDK in text or (_DEPLOYS.search(text) and _RECURRENCE_TYPE.search(text)):
        return True
    starts = (each.start() for each in _FREQUENCY.finditer(text))
    if not any(b"recurrence" in text[max(at - _NEAR, 0) : at] for at in starts):
        return False
    if _TRIGGERS.search(text) and _RECURRENCE.search(text):
        # Data Factory and others have such triggers too, but not of this type.
        is_definition = name.endswith(YAML_ENDINGS) and _RECURRENCE_TYPE.search(text)
        if is_definition or _LOGIC_APPS.search(text):
            return True
    return bool(_TRIGGER_RESOURCE.search(text))

"""What a file's path says of the workflow in it."""

import re

from scheduler_core import lazy

YAML_ENDINGS = (".yaml", ".yml")
EXTENSIONS = (
    ".json",
    ".jsonc",
    ".csv",
    ".zip",
    ".bicep",
    ".bicepparam",
    ".tf",
    ".tofu",
    ".tfvars",
    ".tftpl",
)
GUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
TERRAFORM_ENDINGS = (".tf", ".tofu", ".tf.json", ".tofu.json")
SKIPPED_FOLDERS = (".git", ".venv", ".terraform", "node_modules", "__MACOSX")
# Tools give these names to every workflow, so the folder's name says more.
_COMMON = {"workflow", "azuredeploy", "definition", "template", "maintemplate", "main", "logicapp"}
_COMMON |= {"deploy", "flow", "code", "trigger", "solution", ""}
# Nor do the folders that such code is always kept in say anything.
_CODE_FOLDERS = lazy.pattern(
    r"(?i)(?<![^/])(?:(?:modules|infra|infrastructure|bicep|terraform|iac|deploy)/){1,5}"
    r"(?=[^/]*\.(?:bicep|tf)$)"
)
_FLOW_ID = lazy.pattern(rf"(?i)-?{GUID}")


def is_skipped(path: str) -> bool:
    """Whether the file at `path` belongs to a tool, and not to the project."""
    # macOS keeps a file's attributes in a second file, whose name begins "._".
    *folders, name = path.replace("\\", "/").split("/")
    return name.startswith("._") or any(folder in SKIPPED_FOLDERS for folder in folders)


def name_from_path(path: str) -> str:
    """A name for the workflow at `path`: the file's or, if that is generic, its folder's."""
    folder, stem = _folder_and_stem(_CODE_FOLDERS.sub("", path))
    return _FLOW_ID.sub("", folder if folder and stem.lower() in _COMMON else stem) or "Workflow"


def _folder_and_stem(path: str) -> tuple[str, str]:
    *_, folder, name = ["", *re.split(r"[/\\]", path)]
    return folder.strip(".!"), re.sub(r"(?i)\.(tf\.json|jsonc?|zip|txt|bicep|tf)$", "", name)

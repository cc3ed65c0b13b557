"""The files of a Standard app besides its workflows. Deploying a zip without them breaks it."""

import re

from scheduler_core.files.found.model import FoundWorkflow
from scheduler_core.files.raw.tree import folder_of, name_of

# A developer's settings, secrets, caches and earlier packages, which are never deployed.
_LOCAL = re.compile(
    r"(?i)(?:^|/)(?:[^/]+\.settings(?:\.[^/]+)?\.json(?:\.[^/]+)?$|\.|workflow-designtime/"
    r"|__(?:azurite|blobstorage|queuestorage))|^(?:[^/]*\.zip|appsettings[^/]*\.json)$"
    r"|\.(?:publishsettings|pubxml|user|env|tfstate(?:\.backup)?)$"
)
_WORKFLOW = re.compile(r"(?i)[^/]+/workflow\.json")


def app_folder(found: FoundWorkflow) -> str | None:
    """The folder, in its project, of the app that has this workflow. None without a host.json."""
    path = found.deployment.files[0]
    folder = folder_of(folder_of(path))
    names = map(str.lower, found.deployment.project.names_in(folder))
    is_in_place = name_of(path).lower() == "workflow.json" and "/" in path
    return folder if is_in_place and "host.json" in names else None


def app_paths(found: FoundWorkflow) -> dict[str, str]:
    """The other files of this workflow's app: each one's path in the app, and in the project."""
    if (folder := app_folder(found)) is None:
        return {}
    paths = found.deployment.project.paths_in(folder, "")
    by_inner = {path[len(folder) :].lstrip("/"): path for path in paths}
    return {
        inner: path
        for inner, path in by_inner.items()
        if not (_LOCAL.search(inner) or _WORKFLOW.fullmatch(inner))
    }


def app_files(found: FoundWorkflow) -> dict[str, bytes]:
    """Those files, by their paths in the app. Raises UnreadableFile."""
    return {inner: found.deployment.project.data(path) for inner, path in app_paths(found).items()}

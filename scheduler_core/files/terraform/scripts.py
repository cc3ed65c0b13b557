"""Where a pipeline or a script names a variable of Terraform's."""

import re
from collections.abc import Iterator

SCRIPT_ENDINGS = (
    *(".yml", ".yaml", ".sh", ".ps1", ".psm1", ".cmd", ".bat", ".env", ".envrc"),
    *("makefile", "dockerfile", "jenkinsfile"),
)
_COMMENT_OR_VARIABLE = re.compile(r"(?m)^[ \t]*+#.*+|\bTF_VAR_(?P<name>\w++(?:-\w++)*+)")


def variables_in(text: str) -> Iterator[re.Match[str]]:
    """Each TF_VAR_name outside comments. Its group "name" is the variable's."""
    return (each for each in _COMMENT_OR_VARIABLE.finditer(text) if each["name"])


def only_variables(text: str) -> str:
    """A script with nothing left of it but those names, each on its line."""
    return "\n".join(" ".join(each[0] for each in variables_in(line)) for line in text.split("\n"))

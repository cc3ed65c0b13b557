"""Where a pipeline or a script names a variable of Terraform's."""

import re
from collections.abc import Iterator

_SCRIPT = re.compile(
    r"(?i)(?:\.(?:ya?ml|toml|sh|bash|psm?1|cmd|bat|py|mk|env|envrc)"
    r"|(?:make|just|docker|jenkins)file|(?<![^/])\.env\.(?!example|sample|template)[\w.-]+)\Z"
)
_COMMENT_OR_VARIABLE = re.compile(
    r"(?m)^[ \t]*+#.*+|(?:\bTF_VAR_|(?P<option>(?<![\w-])--?var[= ]++\\?[\"']?))"
    r"(?P<name>\w++(?:-\w++)*+)(?(option)=)"
)


def is_script(path: str) -> bool:
    """Whether a file may run Terraform, or set up its environment."""
    return bool(_SCRIPT.search(path))


def variables_in(text: str) -> Iterator[re.Match[str]]:
    """Each TF_VAR_name or `-var name=` outside comments. Its group "name" is the variable's."""
    return (each for each in _COMMENT_OR_VARIABLE.finditer(text) if each["name"])


def only_variables(text: str) -> str:
    """A script with nothing left of it but those names, each on its line."""
    return "\n".join(" ".join(each[0] for each in variables_in(line)) for line in text.split("\n"))

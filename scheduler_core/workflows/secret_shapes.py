"""Keys and tokens that are known by their shape, whatever name they stand under."""

import re
from base64 import b64decode
from collections.abc import Callable

_SHORTEST = 12
_TOKENS = (
    r"eyJ[\w-]{8,}+\.[\w-]*+\.[\w.-]*+",  # A JSON Web Token, signed or encrypted.
    r"[\w~.-]{3}[78]Q~[\w~.-]{31,34}",  # An Entra ID client secret.
    r"[A-Za-z0-9]{52}JQQJ9[A-Za-z0-9]{27,31}+={0,2}",  # Azure's newer keys, of any service.
    r"(?:gh[pousr]|github_pat|npm|hf|shp(?:at|ss|ca)|whsec|[sr]k_(?:live|test))_\w{24,}+",
    r"(?:glpat|xox[a-z]|xapp|sk|pypi|xkeysib)-(?=[\w-]{0,200}?[A-Za-z0-9]{20})[\w-]++",
    r"SG\.[\w-]{22}\.[\w-]{43}",  # SendGrid.
    r"AIza[\w-]{35}|ya29\.[\w.-]{30,}+|GOCSPX-[\w-]{28}",  # Google.
    r"(?:AKIA|ASIA)[A-Z2-7]{16}",  # AWS.
    r"dapi[0-9a-f]{32}(?:-\d)?",  # Databricks.
    r"ATATT3[\w=-]{50,}+",  # Atlassian.
    r"(?:bot)?\d{8,12}:AA[\w-]{33}",  # Telegram.
    r"(?<=[Bb]earer )[\w.~+/-]{24,}+=*",
)
_TOKEN = re.compile(rf"(?<![\w-])(?:{'|'.join(_TOKENS)})(?![\w-])", re.ASCII)
_BASE64 = re.compile(rf"(?<![\w+/-])[\w+/-]{{{_SHORTEST},}}+={{0,2}}", re.ASCII)
# In base64, the 32 bytes of Service Bus, Event Grid and a signature, the 40 of a function's key,
# and the 64 of Storage, Cosmos DB and Log Analytics.
_KEY_LENGTHS = ((43, "="), (54, "=="), (86, "=="))
_NAME_AND_PASSWORD = re.compile(rb"[\w.@\\/+-]*:(?!//)[!-~]{4,}")
_PRINTABLE = re.compile(rb"[\s!-~]*")
_OPAQUE = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=~.-]{20,}", re.ASCII)
_PLAIN_HEADER = re.compile(
    r"(?:id|ids|version|type|tag|match|name|date|accept|host|agent|md5|sha\d*)$", re.IGNORECASE
)


def with_shapes_masked(text: str, mask: Callable[[str], str]) -> str:
    """The text with each key or token in it replaced by what `mask` gives for it."""
    if len(text) < _SHORTEST:
        return text
    text = _TOKEN.sub(lambda token: mask(token[0]), text)
    return _BASE64.sub(lambda run: mask(run[0]) if _is_key(run[0]) else run[0], text)


def is_credential_header(name: str, value: str) -> bool:
    """Whether a header holds one long, opaque word, and is not named for an id or the like."""
    return not _PLAIN_HEADER.search(name[-20:]) and bool(_OPAQUE.fullmatch(value))


def _is_key(encoded: str) -> bool:
    """Whether base64 holds the random bytes of a key, or a name and password for a Basic header."""
    digits = encoded.rstrip("=")
    if len(encoded) % 4 or digits.islower() or digits.isupper():
        return False
    try:
        data = b64decode(encoded, altchars=b"-_")
    except ValueError:
        return False
    if _PRINTABLE.fullmatch(data):  # Connectors also write paths in base64.
        return bool(_NAME_AND_PASSWORD.fullmatch(data))
    return (len(digits), encoded[len(digits) :]) in _KEY_LENGTHS

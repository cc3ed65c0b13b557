"""What a version of a workflow consists of, and the file that an import came from."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from unicodedata import category, normalize

from django.core.exceptions import ValidationError
from django.db import models

from designer.models.fields import DefinitionField, JsonTextField, storable_text
from scheduler_core.files.identity import Identity
from scheduler_core.triggers.hosting import Hosting
from scheduler_core.workflows.definition import Definition
from scheduler_core.workflows.resource import Resource

LONGEST_NAME = 200
LONGEST_APP = 60


def file_checksum(name: str, content: bytes) -> str:
    return sha256(name.encode() + b"\x00" + content).hexdigest()


class SourceFileManager(models.Manager["SourceFile"]):
    def store_all(self, files: Mapping[str, "SourceFile"]) -> dict[str, int]:
        """Save those of the files, given by checksum, that are new. Returns the id of each."""
        ids = self.filter(checksum__in=files).values_list("checksum", "pk")
        known = dict(ids.all())
        new = [file for checksum, file in files.items() if checksum not in known]
        self.bulk_create(new, ignore_conflicts=True)
        return dict(ids) if new else known


class SourceFile(models.Model):
    checksum = models.CharField(max_length=64, unique=True)
    name = models.TextField()
    content = models.BinaryField()

    objects = SourceFileManager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


def one_line(text: str) -> str:
    """The text with single spaces, and each accented letter as one character (NFC)."""
    return " ".join(normalize("NFC", text).split())


def tag_list(text: str) -> list[str]:
    tags = (one_line(tag.lower()) for tag in text.replace(";", ",").split(","))
    return sorted(set(filter(None, tags)))


class Content(models.Model):
    """The fields that a workflow and each of its versions have."""

    # A change to any of these makes a version.
    EDITED = ("name", "description", "tags", "app", "definition", "hosting")
    # A newer upload can hold the same workflow beside a changed one, so these alone make none.
    ORIGIN = ("source_id", "source_member", "source_pointer", "identity", "changed_at")

    name = models.CharField(max_length=LONGEST_NAME, validators=[storable_text])
    tags = models.CharField(
        max_length=300,
        blank=True,
        validators=[storable_text],
        help_text="Separated by commas: billing, nightly.",
    )
    app = models.CharField(
        max_length=LONGEST_APP,
        blank=True,
        validators=[storable_text],
        help_text="Workflows that name the same app are exported together, as a Standard app.",
    )
    description = models.CharField(max_length=10_000, blank=True, validators=[storable_text])
    source = models.ForeignKey(SourceFile, models.PROTECT, null=True, blank=True, related_name="+")
    source_member = models.TextField(blank=True, validators=[storable_text])
    source_pointer = models.TextField(blank=True, validators=[storable_text])
    # Azure's own id for it and its last change there, where an imported file gave them.
    identity = models.TextField(blank=True, default="", validators=[storable_text])
    changed_at = models.DateTimeField(null=True, blank=True)
    hosting = JsonTextField(default=dict, blank=True)  # As Hosting.to_json gives it.
    definition = DefinitionField()

    is_masked = False  # Whether it was read for someone who may not see its secrets.

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        assert not self.is_masked, "Saving this would replace its secrets with their masks."
        super().save(*args, **kwargs)

    @property
    def tag_list(self) -> list[str]:
        return tag_list(self.tags)

    @property
    def hosted(self) -> Definition:
        """The definition with what surrounds it, as checks and exports need it."""
        return Definition(self.definition, Hosting.from_json(self.hosting, self._live()))

    @property
    def resource(self) -> Resource | None:
        """What Azure said of it, if it came from a listing."""
        return Identity(self.identity, self.changed_at).resource(Hosting.from_json(self.hosting))

    def _live(self) -> dict[str, Any]:
        return {}

    def content(self) -> dict[str, Any]:
        return {field: getattr(self, field) for field in (*self.EDITED, *self.ORIGIN)}

    def fingerprint(self) -> str:
        """The edited fields as JSON text, for comparing. Python's == would take true for 1."""
        return json.dumps([getattr(self, field) for field in self.EDITED], sort_keys=True)

    def tidy(self) -> None:
        """Normalise and validate the text fields, so that retyping one makes no new version.

        Raises ValidationError.
        """
        self.name, self.app = one_line(self.name), one_line(self.app)
        self.tags = ", ".join(self.tag_list)
        self.description = "\n".join(self.description.strip().splitlines())
        self.clean_fields(exclude=["source", "owner"])
        if all(category(letter) in ("Cc", "Cf", "Zs") for letter in self.name):
            raise ValidationError({"name": "This name is invisible. Use a letter or a digit."})

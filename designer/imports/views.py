"""The import page."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from designer.accounts.forms import SignInForm
from designer.imports.choices import Choices
from designer.imports.posted import uploads_of
from designer.imports.projects import LOADED_ENDINGS
from designer.imports.saving import Saver
from designer.imports.table import FileRows, Table
from scheduler_core.files import LARGEST_FILE, SKIPPED_FOLDERS
from scheduler_core.files.listings import fetching
from scheduler_core.files.raw.limits import MB
from scheduler_core.files.raw.paths import EXTENSIONS
from scheduler_core.files.raw.zips import MOST_MEMBERS
from scheduler_core.garbage_collection import garbage_cleared
from scheduler_core.wording import listing

_LARGEST_PROJECT = 60 * MB
_FETCHING = (
    ("The logic apps of a subscription", fetching.ONE_SUBSCRIPTION),
    ("Of all your subscriptions", fetching.EVERY_SUBSCRIPTION),
    ("In the portal's Resource Graph Explorer, then Download as CSV", fetching.GRAPH_QUERY),
    ("Power Automate flows, in PowerShell: one file for each", fetching.EVERY_FLOW),
)


class RowsContext(TypedDict):
    files: list[FileRows]
    has_saved: bool


class ImportContext(RowsContext):
    saved_names: list[str]
    sign_in: SignInForm | None  # None where passwords are off.
    provider_name: str
    fetching: Sequence[tuple[str, str]]
    text: str
    largest_file: int
    largest_mb: int
    most_carried: int
    extensions: str
    loaded_extensions: str
    most_files: int
    largest_project: int
    skipped_folders: str


@never_cache  # The page carries the files, and they can hold secrets.
@sensitive_post_parameters()
@garbage_cleared()
def import_page(request: HttpRequest) -> HttpResponse:
    is_saving = "save" in request.POST
    # The fields to sign in are on this page, as leaving it would lose the files.
    signs_in = is_saving and not request.user.is_authenticated
    # Someone who signs in through the provider leaves them empty.
    is_filled = signs_in and bool(request.POST.get("username") or not settings.PROVIDER)
    sign_in = SignInForm(request, request.POST if is_filled else None)
    sign_in.fields["username"].widget.attrs["autofocus"] = is_filled
    if sign_in.is_valid():
        login(request, sign_in.get_user())

    choices = Choices.posted(request.POST)
    refusals: dict[str, str] = {}
    if is_saving and isinstance(request.user, User):
        saver = Saver(request.user, choices)
        saver.save(uploads_of(request))
        saver.delete_removed()
        _report(request, saver)
        if refusals := saver.refusals:
            choices = replace(choices, ticked=frozenset(refusals))
        elif saver.outcomes:
            return redirect("workflows")

    elif is_saving and not is_filled:
        messages.error(request, "Nothing is saved yet, as you are not signed in. Do so below.")

    table = Table(request.user, choices, refusals)
    files = table.files(uploads_of(request))
    if "rows" in request.POST:
        rows = RowsContext(files=files, has_saved=table.has_saved_workflows)
        return render(request, "imports/rows.html", rows)
    if request.method == "POST" and not files:
        messages.error(request, "Choose a file, or paste some code.")
    context = ImportContext(
        files=files,
        has_saved=table.has_saved_workflows,
        saved_names=table.saved_names(),
        sign_in=sign_in if settings.PASSWORDS_ARE_ON else None,
        provider_name=settings.PROVIDER.name if settings.PROVIDER else "",
        fetching=_FETCHING,
        # Pasted text stays in its box to be corrected, unless it was read and holds secrets.
        text="" if any(map(_hides_pasted_secrets, files)) else request.POST.get("text", ""),
        largest_file=LARGEST_FILE,
        largest_mb=LARGEST_FILE // MB,
        most_carried=settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 4 * MB,  # The rest is other fields.
        extensions=" ".join(EXTENSIONS),
        loaded_extensions=" ".join(LOADED_ENDINGS),
        most_files=MOST_MEMBERS,
        largest_project=_LARGEST_PROJECT,
        skipped_folders=" ".join(SKIPPED_FOLDERS),
    )
    return render(request, "imports/import.html", context)


def _hides_pasted_secrets(file: FileRows) -> bool:
    return file["is_pasted"] and file["lacks_secrets"]


def _report(request: HttpRequest, saver: Saver) -> None:
    if saver.outcomes:
        done = listing(f"{count:,} {outcome}" for outcome, count in saver.outcomes.items())
        messages.success(request, f"Imported: {done}.")
    if saver.refusals:
        messages.error(
            request, "The workflows that are still ticked were not saved. Each says why."
        )
    elif not saver.outcomes:
        messages.error(request, "Tick the workflows that you want to save.")

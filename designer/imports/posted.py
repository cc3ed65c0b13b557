"""The files that a request to the import page brings."""

import json
from collections.abc import Iterator
from itertools import chain

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from designer.imports.projects import uploads_from
from designer.imports.uploads import PASTED, Upload
from scheduler_core.files import LARGEST_FILE
from scheduler_core.files.keeping.trials import Allowance
from scheduler_core.files.raw.zips import MOST_MEMBERS
from scheduler_core.wording import printable


def uploads_of(request: HttpRequest) -> Iterator[Upload]:
    """The request's files without repeats, lazily, so that only one is unpacked at a time."""
    text = request.POST.get("text", "")
    files = [*_files(request), *_folder(request)]
    allowance = Allowance(len(text) + sum(len(data) for _, data in files))
    seen = set()
    for upload in chain(
        map(Upload.unpacked, request.POST.getlist("carried")),
        uploads_from(files, allowance),
        uploads_from([(PASTED, text.encode(errors="replace"))] if text.strip() else [], allowance),
    ):
        if upload.key not in seen:
            seen.add(upload.key)
            yield upload


def _files(request: HttpRequest) -> Iterator[tuple[str, bytes]]:
    # Django drops folders from a file's name, so the page's script sends each path beside it.
    paths = iter(request.POST.getlist("paths"))
    for file in request.FILES.getlist("files"):
        yield printable(next(paths, file.name or "")), file.read(LARGEST_FILE + 1)


def _folder(request: HttpRequest) -> Iterator[tuple[str, bytes]]:
    """A project's files, which come end to end in one, as Django takes only so many."""
    if (joined := request.FILES.get("project")) is None:
        return
    try:
        sizes = dict(json.loads(request.POST.get("sizes", "")))
        if len(sizes) > MOST_MEMBERS or not all(0 <= n <= LARGEST_FILE + 1 for n in sizes.values()):
            raise ValueError
        yield from ((printable(path), joined.read(size)) for path, size in sizes.items())
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise BadRequest("The list of a folder's files is damaged.") from None

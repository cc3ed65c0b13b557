"""The designer page, its live preview, the zone search and downloads."""

from hashlib import sha256
from itertools import count
from typing import NamedTuple, TypedDict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from designer import clock
from designer.design.box import say
from designer.design.buttons import Refused, act, follow_code, with_definition
from designer.design.context import Conflict, Page, PageContext
from designer.design.draft import Draft
from designer.design.form.spec import BOX, FIELDS_IN, PRIVATE, Part
from designer.design.form.values import Fields
from designer.design.links import LONGEST_LINKED_TRIGGER, compact
from designer.design.origin import read_origin
from designer.models import Workflow
from designer.preview.code import checksum, exported
from designer.submissions.waiting import take
from designer.ui.http import attachment, long_redirect
from designer.ui.local_time import reader_zone
from scheduler_core.azure_json import whole_number
from scheduler_core.exports import CannotExport
from scheduler_core.times.instants import to_instant
from scheduler_core.times.zone_search import other_city_begun_by, search_zones
from scheduler_core.times.zones import all_zones, offset_text
from scheduler_core.workflows.sharing import schedule_only

_MOST_ACTIONS = 50  # Presses that queued up behind a slow answer. Each reads the draft again.
_MOST_FIXES = 3  # Each runs all the checks again.
_VIEW_ACTIONS = tuple(f"set:{each.name}=" for each in FIELDS_IN[Part.VIEW])


def read_draft(request: HttpRequest, given: Fields) -> Draft:
    """The draft of these fields, based on the workflow that they name if the user may edit it."""
    workflow = None
    if number := whole_number(given.text("workflow")):
        workflow = Workflow.objects.editable_by(request.user).filter(pk=number).first()
    if workflow and request.method == "GET":
        stored = {
            "name": workflow.name,
            "description": workflow.description,
            "version": str(workflow.version),
        }
        given = Fields(Fields().changed(stored) | given)
    elif number and request.method == "GET" and request.user.is_authenticated:
        given = given.changed({"workflow": "", "version": ""})
        messages.info(
            request,
            "This link is from a saved workflow that you cannot edit, so Save makes a new one.",
        )
    return Draft(given, read_origin(given, workflow), reader_zone(request), clock.now())


@csrf_exempt  # It stores nothing, and a preview must outlive a sign-in in another tab.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def designer(request: HttpRequest) -> HttpResponse:
    page = posted(request) if request.method == "POST" else _linked(request)
    if request.headers.get("HX-Request"):
        if page.draft.redraw_form:
            return render(request, "design/designer.html", page.context())
        return render(request, "design/preview.html", page.preview_context())
    # Without JavaScript, the address follows the draft unless that would lose something typed.
    fields = page.draft.fields
    if (
        request.method == "POST"
        and not page.refusals
        and not any(map(fields.text, (*PRIVATE, BOX)))
    ):
        return long_redirect(page.draft.link)
    return show(request, page, 400 if page.draft.origin.errors else 200)


def show(
    request: HttpRequest, page: Page, status: int = 200, conflict: Conflict | None = None
) -> HttpResponse:
    """The whole designer page."""
    fresh = request.method == "GET" and not request.GET
    context: PageContext = {
        **page.context(),
        "fresh": fresh,
        "conflict": conflict,
        "box_shown": checksum("" if BOX in page.refusals else page.draft.fields.text(BOX)),
    }
    return render(request, "design/page.html", context, status=status)


def waiting_name(link: QueryDict) -> str:
    """The name in the session of the private fields of this link's draft, during a sign-in."""
    return f"draft-{sha256(repr(sorted(link.lists())).encode()).hexdigest()[:16]}"


def _linked(request: HttpRequest) -> Page:
    given = Fields.of(request.GET)
    if request.user.is_authenticated and (waiting := take(request, waiting_name(request.GET))):
        given = given.changed(waiting)
        messages.success(
            request, "You are signed in, and your draft is as you left it. Save it below."
        )
    draft = read_draft(request, given)
    origin = draft.origin
    if origin.errors:  # The text goes to the code editor, where it can be mended.
        return Page(draft, {"code_text": origin.errors["link"]}, given.text("trigger"))
    linked = origin.plain if given.text("trigger") and not given.text("workflow") else None
    if linked and linked != schedule_only(linked):  # The rest moves out of the address.
        draft = read_draft(request, with_definition(draft, draft.definition, draft.key))
    elif origin.workflow and origin.plain and not given.text("trigger"):
        # The form holds the schedule, so that the draft is the same if the session ends.
        schedule = compact(schedule_only(origin.plain))
        if len(schedule) <= LONGEST_LINKED_TRIGGER:
            draft.fields = draft.fields.changed({"trigger": schedule})
    return Page(draft)


def _actions(fields: Fields) -> list[str]:
    """The presses to carry out. A fix past the first few keeps its finding, and its button."""
    fixes = count(1)
    pressed = fields.many("action")[:_MOST_ACTIONS]
    return [each for each in pressed if not each.startswith("fix:") or next(fixes) <= _MOST_FIXES]


def _has_unread_words(fields: Fields) -> bool:
    """Whether the box was edited on a page without JavaScript, which alone posts `box_shown`."""
    return "box_shown" in fields and checksum(fields.text(BOX)) != fields.text("box_shown")


def posted(request: HttpRequest) -> Page:
    """The form as it was posted, after what was typed in the code editor and then its buttons."""
    draft = read_draft(request, Fields.of(request.POST))
    actions = _actions(draft.fields)
    if _has_unread_words(draft.fields) and not any(each.startswith("say") for each in actions):
        actions.insert(0, "say")
    typed_code = request.POST.get("code_text")
    refusals = {}
    if (
        typed_code is None
        or "discard-code" in actions
        or checksum(typed_code) == draft.fields.text("code_shown")
    ):
        typed_code = None
    redraw = draft.redraw_form or not all(action.startswith(_VIEW_ACTIONS) for action in actions)
    answer = None
    for action in actions if typed_code is None else [None, *actions]:
        try:
            if action is None:
                fields = follow_code(draft)
            elif action.partition(":")[0] == "say":
                fields, answer = say(draft, action.partition(":")[2])
            else:
                fields = act(draft, action)
            draft = read_draft(request, fields)
        except Refused as refused:
            refusals[refused.field] = str(refused)
    if answer and answer.refusal:
        refusals[BOX] = answer.refusal
    draft.redraw_form = redraw or typed_code is not None
    # While they type, their own text stays. Code that cannot be read stays until it is mended.
    kept_code = typed_code if "code_text" in refusals or not actions else None
    return Page(draft, refusals, kept_code, answer)


@csrf_exempt  # It stores nothing.
@require_POST
def download(request: HttpRequest) -> HttpResponse:
    page = posted(request)
    if page.refusals:
        return show(request, page, 400)
    try:
        chosen, text = exported(page.inputs)
    except CannotExport as error:
        messages.error(request, str(error))
        return show(request, page, 400)
    return attachment(text, chosen.file_name(page.inputs.name), chosen.content_type)


_MOST_WITH_A_CITY = 5  # A text that offers more zones is too short to have named a city.


class ZoneOption(NamedTuple):
    label: str
    id: str
    offset: str
    text: str  # What choosing it puts in the field.


class ZonesContext(TypedDict):
    options: list[ZoneOption]
    match: str


@require_GET
def zones(request: HttpRequest) -> HttpResponse:
    """The zones to offer for what is typed in the zone field."""
    now = to_instant(clock.now())
    text = request.GET.get("zone", "").strip()
    found, match = sorted(all_zones(), key=lambda zone: zone.offset(now)), ""
    if text:
        found, match = search_zones(text, reader_zone(request))
    options = []
    for place, zone in enumerate(found):
        # A label can list several countries, and would lose the one whose holidays are meant.
        city = other_city_begun_by(text, zone) if text and place < _MOST_WITH_A_CITY else None
        label = zone.label(now)
        chosen = city.iana if city else label
        options.append(ZoneOption(label, zone.id, offset_text(zone.offset(now)), chosen))
    return render(request, "design/zones.html", ZonesContext(options=options, match=match))

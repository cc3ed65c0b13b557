"""The overview page, its CSV, and the staggering proposal."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from designer import clock
from designer.models import Workflow
from designer.overview import stagger_form
from designer.overview.context import overview_context
from designer.overview.context_types import EmptyOverviewContext
from designer.overview.filters import Choice, Filters
from designer.overview.spreadsheet import table
from designer.overview.survey import Survey
from designer.ui.http import attachment, signed_in
from scheduler_core.fleet.stagger import LONGEST_DELAY
from scheduler_core.garbage_collection import garbage_collection_paused
from scheduler_core.times.instants import to_instant
from scheduler_core.wording import plural

_DELAYS = [(str(minutes), f"{minutes} minutes") for minutes in (5, 10, 15, LONGEST_DELAY)]
_USUAL_DELAY = "15"
_MOST_REFUSALS = 5


@login_required
@require_safe
@garbage_collection_paused()
def overview(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    filters = Filters(request, to_instant(now))
    survey = Survey(filters.workflows(), now)
    context = EmptyOverviewContext(filters=filters)
    if survey.workflow_count:
        context = overview_context(survey, filters, request.GET)
    return render(request, "overview/overview.html", context)


@login_required
@require_safe
@garbage_collection_paused()
def spreadsheet(request: HttpRequest) -> HttpResponse:
    now = clock.now()
    filters = Filters(request, to_instant(now))
    if filters.errors:
        return _back_to_overview(request)
    content = table(Survey(filters.workflows(), now), filters.zone)
    return attachment(content, f"overview-{now:%Y-%m-%d}.csv", "text/csv; charset=utf-8")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@garbage_collection_paused()
def stagger(request: HttpRequest) -> HttpResponse:
    now, user = clock.now(), signed_in(request)
    if request.method == "POST":
        _report(request, stagger_form.apply(request.POST.getlist("move"), user, now))
        return _back_to_overview(request)
    filters = Filters(
        request, to_instant(now), delay=Choice("Delay by at most", _DELAYS, _USUAL_DELAY)
    )
    longest = int(filters.cleaned_data.get("delay") or _USUAL_DELAY)
    survey = Survey(Workflow.objects.visible_to(user), now)
    context = stagger_form.proposal(survey, user, filters, longest)
    return render(request, "overview/stagger.html", context)


def _report(request: HttpRequest, outcome: stagger_form.Outcome) -> None:
    saved, refusals = outcome
    if saved:
        done = f"Staggered {plural(saved, 'workflow')}. Each has a new version, ready to deploy."
        messages.success(request, done)
    elif not refusals:
        messages.info(request, "No change was ticked, so nothing was saved.")
    for refusal in refusals[:_MOST_REFUSALS]:
        messages.warning(request, refusal)
    if others := refusals[_MOST_REFUSALS:]:
        messages.warning(request, f"{plural(len(others), 'other workflow')} could not be changed.")


def _back_to_overview(request: HttpRequest) -> HttpResponse:
    return redirect(reverse("overview", query=request.GET))

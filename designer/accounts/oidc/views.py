"""Leaving for the provider, coming back, and the page on which a member links their account."""

from datetime import timedelta
from typing import TypedDict

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from designer.accounts.oidc.admission import admit, link
from designer.accounts.oidc.protocol import Refused, arrival, departure
from designer.accounts.roles import Role, role_of
from designer.models import ProviderAccount
from designer.server.provider import Provider
from designer.submissions.waiting import remember_way_back, way_back
from designer.ui.http import signed_in

# Someone whom the provider no longer admits keeps their session for this long at most.
SESSION_LIFETIME = timedelta(hours=12)
_BACKEND = "designer.accounts.oidc.backend.ProviderBackend"
_LINKING = "linking-state"
_WAS_REFUSED = "was-refused"


class AccountContext(TypedDict):
    provider_name: str
    role: Role
    linked: ProviderAccount | None
    has_password: bool


class LeavingContext(TypedDict):
    provider_name: str
    address: str


@never_cache
@require_GET
def start(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    remember_way_back(request)
    try:
        return redirect(departure(request, provider, **_choice_of_account(request, provider))[0])
    except Refused as refusal:
        return _refused(request, refusal)


@login_required
@require_POST
def start_linking(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    try:
        # They must sign in afresh, as the browser may hold someone else's session there.
        address, request.session[_LINKING] = departure(request, provider, prompt="login")
    except Refused as refusal:
        return _refused(request, refusal)
    # Not a redirect: the content security policy lets a form lead to this site alone.
    context = LeavingContext(provider_name=provider.name, address=address)
    response = render(request, "accounts/leaving.html", context)
    response["Refresh"] = f"0; url={address}"
    return response


@never_cache
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    provider = _provider()
    is_linking = request.session.get(_LINKING) == request.GET.get("state", "")
    try:
        person = arrival(request, provider)
        if is_linking:
            link(provider, person, signed_in(request))
            messages.success(request, f"You can now sign in as {person.label}.")
            return redirect("account")
        login(request, admit(provider, person), _BACKEND)
    except Refused as refusal:
        request.session[_WAS_REFUSED] = True
        return _refused(request, refusal)
    request.session.pop(_WAS_REFUSED, None)
    # A date, not a number of seconds, which each change to the session would count anew.
    request.session.set_expiry(SESSION_LIFETIME)
    return way_back(request)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    """The page behind one's name. With no provider, a password is all there is to change."""
    if not (provider := settings.PROVIDER):
        return redirect("password_change")
    user = signed_in(request)
    context = AccountContext(
        provider_name=provider.name,
        role=role_of(user),
        linked=user.provider_accounts.filter(issuer=provider.issuer).first(),
        has_password=settings.PASSWORDS_ARE_ON and user.has_usable_password(),
    )
    return render(request, "accounts/account.html", context)


def _provider() -> Provider:
    if not settings.PROVIDER:
        raise Http404
    return settings.PROVIDER


def _choice_of_account(request: HttpRequest, provider: Provider) -> dict[str, str]:
    """What to ask of the provider, which would otherwise send the same account straight back."""
    if provider.tenant:  # Entra ID and Google have a list of accounts. Others need not.
        return {"prompt": "select_account"}
    return {"prompt": "login"} if _WAS_REFUSED in request.session else {}


def _refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    messages.error(request, str(refusal))
    return redirect("account" if request.user.is_authenticated else "login")

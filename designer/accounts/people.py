"""The People page, where an administrator invites people and looks after their accounts."""

from datetime import timedelta
from typing import TypedDict

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required, permission_required
from django.contrib.auth.models import User
from django.core import signing
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import IntegrityError
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from designer.accounts.ending import (
    LastAdministrator,
    end_links,
    end_sessions,
    keeping_an_administrator,
)
from designer.accounts.forms import InvitationForm
from designer.accounts.passwords import password_link_path
from designer.accounts.roles import Role, give_role, role_of

# A cookie, from the form being sent until the page has shown it. A second press sets it again.
LINK = "password-link"
_LINK_SECONDS = 60


class PasswordLink(TypedDict):
    username: str
    url: str


class PeopleContext(TypedDict):
    form: InvitationForm
    people: list[tuple[User, Role]]
    roles: list[Role]
    link: PasswordLink | None
    link_days: int
    passwords_are_on: bool


@never_cache
@login_required
@permission_required("auth.change_user", raise_exception=True)
def people(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if settings.PASSWORDS_ARE_ON and form.is_valid():
        form.instance.set_unusable_password()
        try:
            give_role(form.instance, Role(form.cleaned_data["role"]))
        except IntegrityError:
            form.add_error("username", "Someone has just invited a person of this name.")
        else:
            return _showing_link(request, form.instance)
    users = User.objects.order_by("-is_active", Lower("username")).prefetch_related(
        "groups", "provider_accounts"
    )
    context: PeopleContext = {
        "form": form,
        "people": [(user, role_of(user)) for user in users],
        "roles": list(Role),
        "link": _link_to_show(request),
        "passwords_are_on": settings.PASSWORDS_ARE_ON,
        "link_days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    response = render(request, "accounts/people.html", context)
    response.delete_cookie(LINK)
    return response


@login_required
@permission_required("auth.change_user", raise_exception=True)
@require_POST
def person(request: HttpRequest, pk: int) -> HttpResponse:
    if pk == request.user.pk:
        raise PermissionDenied  # so that an administrator is always left
    try:
        with keeping_an_administrator():
            user = get_object_or_404(User.objects.select_for_update(), pk=pk)
            if request.POST.get("action") == "link":
                end_links(user)
                return _showing_link(request, user)
            outcome = _change(user, request.POST.get("action"), request.POST.get("role"))
    except LastAdministrator as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, outcome)
    return redirect("people")


def _change(user: User, action: str | None, role: str | None) -> str:
    """Carry out a button of the person's row, and return a message that says what it did."""
    if action == "role" and role in Role.values:
        give_role(user, Role(str(role)))
        return f"The role of {user} is now {role}.{_providers_say(user)}"
    # Linking needs a password, so without them the account could never be opened again.
    if action == "unlink" and settings.PASSWORDS_ARE_ON:
        user.provider_accounts.all().delete()
        end_sessions(user)
        return (
            f"{user} is unlinked, and now needs a password to open this account. "
            "Signing in at the provider would make them a new one."
        )
    if action not in ("activate", "deactivate"):
        raise BadRequest
    user.is_active = action == "activate"
    user.save(update_fields=["is_active"])
    if user.is_active:
        return f"{user} can sign in again."
    return f"{user} can no longer sign in. Their workflows are kept."


def _providers_say(user: User) -> str:
    """A sentence to add where the person's next sign-in may undo a change of role."""
    provider = settings.PROVIDER
    if not (provider and provider.roles and user.provider_accounts.filter(issuer=provider.issuer)):
        return ""
    roles = ", ".join(provider.roles)
    return f" Change it at the provider too, which sets these at each sign-in: {roles}."


def _showing_link(request: HttpRequest, user: User) -> HttpResponse:
    """A redirect to the People page, which shows this user's password link once."""
    url = request.build_absolute_uri(password_link_path(user))
    signed = signing.dumps(PasswordLink(username=user.username, url=url), salt=LINK)
    response = redirect("people")
    response.set_cookie(
        LINK, signed, _LINK_SECONDS, secure=request.is_secure(), httponly=True, samesite="Strict"
    )
    return response


def _link_to_show(request: HttpRequest) -> PasswordLink | None:
    try:
        link: PasswordLink = signing.loads(request.COOKIES.get(LINK, ""), salt=LINK)
    except signing.BadSignature:
        return None
    return link

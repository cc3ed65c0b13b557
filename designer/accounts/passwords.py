"""Changing a password, and choosing one through a one-time link."""

from typing import Any, TypedDict

from axes.utils import reset as forget_failures
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.contrib.auth.views import PasswordChangeView, PasswordResetConfirmView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from designer.accounts.forms import ChangePasswordForm, SetPasswordForm
from designer.models import LinkSerial
from designer.submissions.waiting import way_back

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"  # noqa: S105


class LinkTokens(PasswordResetTokenGenerator):
    """Django's tokens, which `end_links` also ends."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        serial = LinkSerial.objects.filter(user=user).first()
        return super()._make_hash_value(user, timestamp) + (f"#{serial}" if serial else "")


def password_link_path(user: User) -> str:
    """The path of an invitation or reset link. Setting a password or signing in ends it."""
    token = LinkTokens().make_token(user)
    return reverse("set-password", args=[urlsafe_base64_encode(b"%d" % user.pk), token])


class SpentLinkContext(TypedDict):
    remedy: str


def spent_link(request: HttpRequest, remedy: str) -> HttpResponse:
    """The page for a link that was used or has expired. `remedy` says how to get another."""
    return render(request, "accounts/spent_link.html", SpentLinkContext(remedy=remedy), status=404)


class ChangePassword(SuccessMessageMixin[Any], PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("designer")
    success_message = "Your password is changed."

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.PASSWORDS_ARE_ON:
            return redirect("account")
        return super().dispatch(request, *args, **kwargs)


class SetPassword(SuccessMessageMixin[Any], PasswordResetConfirmView):
    form_class = SetPasswordForm
    template_name = "accounts/set_password.html"
    success_url = reverse_lazy("designer")
    success_message = "Your password is set, and you are signed in."
    token_generator = LinkTokens()
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if user and user.is_active and settings.PASSWORDS_ARE_ON else None

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if not self.validlink:
            return spent_link(self.request, "ask an administrator for a new link")
        return super().render_to_response(context, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        forget_failures(username=form.user.username)
        super().form_valid(form)
        return way_back(self.request)

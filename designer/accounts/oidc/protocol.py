"""The exchange with the provider: Authlib's code flow, with state, nonce and PKCE."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse

from designer.server.provider import Provider

_SECONDS_TO_ANSWER = 10


class Refused(Exception):
    """Someone cannot be signed in or linked. The message is for them."""


class Person(NamedTuple):
    """What a valid ID token says of someone."""

    subject: str
    label: str
    memberships: frozenset[str]  # Their roles and groups, in lower case.
    groups_left_out: bool  # Entra ID names none for someone who is in more than 200.
    is_guest: bool


def departure(request: HttpRequest, provider: Provider, **parameters: str) -> tuple[str, str]:
    """The provider's address to send the visitor to, and the state that they will bring back."""
    way_home = request.build_absolute_uri(reverse("provider-return"))
    with _client(provider) as client:
        flow = client.create_authorization_url(way_home, **parameters)
        client.save_authorize_data(request, redirect_uri=way_home, **flow)
    return flow["url"], flow["state"]


def arrival(request: HttpRequest, provider: Provider) -> Person:
    """Redeem the code that the visitor came back with. Raises Refused."""
    if request.GET.get("error") == "access_denied":
        raise Refused("The sign-in was cancelled, or your organisation does not allow it.")
    ours = {"iss": {"values": [provider.issuer]}}
    with _client(provider) as client:
        claims = client.authorize_access_token(request, claims_options=ours).get("userinfo")
    if not claims or not claims["sub"]:
        raise Refused("The provider did not say who you are. Tell an administrator.")
    tenant = claims.get("tid") or claims.get("hd") or ""  # Entra ID's claim, or Google's.
    if provider.tenant and str(tenant).lower() != provider.tenant:
        raise Refused("That account belongs to another organisation. Use your work account.")
    label = claims.get("preferred_username") or claims.get("email") or claims.get("name")
    return Person(
        str(claims["sub"]),
        str(label or claims["sub"])[:255],
        _names(claims, "roles") | _names(claims, "groups"),
        "groups" in claims.get("_claim_names", ()) or bool(claims.get("hasgroups")),
        # Entra ID names a guest's home in `idp`. For its own people that is absent, or the tenant.
        "tid" in claims and claims["tid"] not in claims.get("idp", claims["tid"]),
    )


def _names(claims: Mapping[str, Any], claim: str) -> frozenset[str]:
    value = claims.get(claim) or []
    return frozenset(str(each).lower() for each in (value if isinstance(value, list) else [value]))


@contextmanager
def _client(provider: Provider) -> Iterator[Any]:
    """A client of the request's own, so that threads share none. Its failures become Refused."""
    # Imported here, as they take a while to load and most sites have no provider.
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.base_client import MismatchingStateError
    from authlib.integrations.django_client import OAuth
    from requests import RequestException

    try:
        yield OAuth().register(
            "provider",
            client_id=provider.client_id,
            client_secret=provider.client_secret,
            server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid profile email",
                "code_challenge_method": "S256",
                "default_timeout": _SECONDS_TO_ANSWER,
            },
        )
    except MismatchingStateError:
        raise Refused(
            "That sign-in has expired, was already used, or began in another browser. Try again."
        ) from None
    except (AuthlibBaseError, RequestException) as error:
        # Quoted and cut short, as a visitor can write the description in the address.
        logging.getLogger(__name__).warning("Signing in at the provider failed: %.600r", str(error))
        problem = "did not answer" if isinstance(error, RequestException) else "did not confirm it"
        raise Refused(
            f"The sign-in failed, as the provider {problem}. Try again. "
            "If it goes on, an administrator will find the reason in the server's log."
        ) from error

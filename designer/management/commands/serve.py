"""The serve command: migrate, then serve the site with a production server."""

import gc
import logging
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from time import sleep
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import Error, connection
from django.urls import reverse
from waitress.server import create_server

from designer import clock
from designer.accounts.ending import an_administrator_can_sign_in
from designer.accounts.first_account import first_account_path, needs_first_account
from designer.accounts.roles import Role
from designer.models import Workflow
from designer.server import deployment
from designer.server.database import database_errors, migrate
from designer.server.warming import warm_up
from designer.submissions.second_press import forget_old_presses

LARGEST_REQUEST = 256 * 2**20
LARGEST_HEADERS = 2 * 2**20  # Room for the longest link, even where every character is escaped.
SECONDS_BETWEEN_ROUNDS = 60


class Command(BaseCommand):
    help = "Bring the database up to date and serve Schedule Designer."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 for any")
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *, host: str, port: int, no_browser: bool, **options: Any) -> None:
        proxy_options = deployment.proxy_options()
        if deployment.is_public(host):
            deployment.require_settings()
            self.check(include_deployment_checks=True, fail_level=checks.WARNING)
        listener = listen(host, port)
        with database_errors():
            migrate()
            require_an_administrator()
            is_new = needs_first_account()
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=200,
            max_request_body_size=LARGEST_REQUEST,
            max_request_header_size=LARGEST_HEADERS,
            **proxy_options,
        )
        warm_up()

        address = f"[{host}]" if ":" in host else host
        local = f"http://{address}:{listener.getsockname()[1]}"
        site = deployment.public_address() or local
        opening = site + reverse("designer")
        through = "" if site == local else f", by a proxy to {local}"
        self.stdout.write(f"Schedule Designer is at {opening}{through} (Ctrl+C stops it)")
        if is_new:
            opening = site + first_account_path()
            self.stdout.write(f"Create the administrator with this one-time link: {opening}")
        self.stdout.flush()
        if not (no_browser or settings.PUBLIC_HOSTS):
            # In a thread, as some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()

        threading.Thread(target=keep_house, daemon=True).start()
        gc.freeze()  # so that collections during a large page don't walk all the loaded code
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # lets running requests finish
        server.run()


def require_an_administrator() -> None:
    """Raise CommandError if turning passwords off has locked every administrator out."""
    if settings.PASSWORDS_ARE_ON or not settings.PROVIDER:
        return
    if Role.ADMINISTRATOR not in settings.PROVIDER.roles and not an_administrator_can_sign_in():
        raise CommandError(
            "With passwords off, no administrator could sign in. Set "
            "SCHEDULE_DESIGNER_OIDC_ADMINISTRATORS, or turn passwords on until an administrator "
            "has linked their account."
        )


def keep_house() -> None:
    """Once a minute, for ever, clear out what has expired and renew stale digests.

    A search renews what it needs too, but would then have to wait for thousands of them.
    """
    while True:
        try:
            call_command("clearsessions")
            forget_old_presses()
            Workflow.objects.filter(deleted=False).renew_digests(clock.now(), findings=True)
        except Error as error:
            logging.getLogger(__name__).warning("Housekeeping failed this time: %s", error)
        connection.close()
        sleep(SECONDS_BETWEEN_ROUNDS)


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens on `port` of `host`. Raises CommandError, with what to do instead."""
    if not 0 <= port <= 65535:
        raise CommandError(f"--port is {port}, but a port is a number from 0 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise CommandError(
            f"Cannot listen on port {port} of {host}: {error.strerror}.\nIf Schedule Designer is "
            "already running there, open it or stop it. Otherwise choose another with --port."
        ) from error

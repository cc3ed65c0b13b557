"""Django's settings. The defaults suit one person's computer; docs/deployment.md has the rest."""

import os
from datetime import timedelta
from pathlib import Path

import django_stubs_ext

from designer.server.environment import database, secret_key
from designer.server.provider import passwords_are_on, provider

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Workflow] and the like be written at run time

DEBUG = os.environ.get("SCHEDULE_DESIGNER_DEBUG") == "1"
SECRET_KEY = secret_key()
PUBLIC_HOSTS = os.environ.get("SCHEDULE_DESIGNER_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = PUBLIC_HOSTS or ["127.0.0.1", "localhost", "[::1]"]

DATABASES = {"default": database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "designer",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "designer.server.health.middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "designer.server.budget.middleware",
    "designer.submissions.second_press.SecondPressMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "designer.submissions.unsent.UnsentMiddleware",
    "axes.middleware.AxesMiddleware",
]
SESSION_ENGINE = "designer.submissions.sessions"
CSRF_FAILURE_VIEW = "designer.submissions.unsent.token_refused"
ROOT_URLCONF = "designer.urls"
WSGI_APPLICATION = "designer.wsgi.application"

# A wheel holds templates/, static/ and docs/ in designer/assets/. A checkout has them at its top.
_PACKAGED = Path(__file__).parent / "assets"
ASSETS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
DOCS_FOLDER = ASSETS / "docs"
STATICFILES_DIRS = [ASSETS / "static", ("docs", DOCS_FOLDER)]  # the manual has pictures
WHITENOISE_USE_FINDERS = True  # serve from the packages, with no collectstatic step

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

# Room for the largest file that we read, pasted into a form, and a tick box for each workflow.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "designer"
PROVIDER = provider()
PASSWORDS_ARE_ON = passwords_are_on()
# A session ends when the backend that began it leaves this list.
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend"]
if PASSWORDS_ARE_ON:
    AUTHENTICATION_BACKENDS.append("django.contrib.auth.backends.ModelBackend")
if PROVIDER:
    AUTHENTICATION_BACKENDS.append("designer.accounts.oidc.backend.ProviderBackend")
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Counted for a name at an address, so that nobody can lock out a colleague from elsewhere.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_HANDLER = "designer.accounts.lockout.LockoutHandler"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True  # a row for each good sign-in, which nothing would ever clear
AXES_ENABLE_ADMIN = False
# Axes keeps what a failed sign-in posted, which on the import page includes people's files.
AXES_SENSITIVE_PARAMETERS = ["username", "carried", "text"]
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
if PUBLIC_HOSTS:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},  # it warns whenever a request waits its turn
    },
}

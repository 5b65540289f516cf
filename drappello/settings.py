"""Settings that work with no configuration. docs/server/running.md lists the environment variables."""

import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from drappello import sqlite
from drappello.datafolder import database_file, is_strong, open_data_folder, secret_key
from drappello.environment import LOCALE_DIR, Env, language, time_zone
from drappello.public import proxies, public_url

env = Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR: Path = open_data_folder(env.str("DRAPPELLO_DATA", ""))
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")

if DATABASE_URL and not DATABASE_URL.startswith(("postgres://", "postgresql://")):
    raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0")

DEBUG = False
SECRET_KEY: str = env.str("DRAPPELLO_SECRET_KEY", "") or secret_key(DATA_DIR)
if not is_strong(SECRET_KEY):
    raise ImproperlyConfigured("DRAPPELLO_SECRET_KEY must be at least 50 random characters")
# Phones reach a laptop by whatever address the router gave it tonight.
ALLOWED_HOSTS: list[str] = env.list("DRAPPELLO_HOSTS", default=["*"])
OPEN_SIGN_UP: bool = env.bool("DRAPPELLO_SIGN_UP", default=False)

PUBLIC_URL: str = env.str("DRAPPELLO_PUBLIC_URL", "")
# Only these may say who a client is, and that it came by HTTPS.
TRUSTED_PROXIES = proxies(env.list("DRAPPELLO_PROXIES", default=[]))
if PUBLIC_URL:
    PUBLIC_URL = public_url(PUBLIC_URL)
    TRUSTED_PROXIES = TRUSTED_PROXIES or ["127.0.0.1", "::1"]
    ALLOWED_HOSTS = [re.sub(r":\d+$", "", urlsplit(PUBLIC_URL).netloc)]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    # A container's health check does not come through the proxy.
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

PROJECT_APPS = [
    "drappello",
    "campaign",
    "skirmish",
    "battles",
    "missions",
    "characters",
    "stratagems",
    "jobs",
    "accounts",
]
INSTALLED_APPS = [
    *PROJECT_APPS,
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "drappello.backups.pausing.WaitForRestore",
    "drappello.phones.NotePhones",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "drappello.backups.stale_forms.VoidOlderForms",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "drappello.outages.ExplainOutages",
    "accounts.guest_keys.StaySignedIn",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The fullest sheet posts about 1,100, and removed rows are posted too.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000

ROOT_URLCONF = "drappello.urls"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "drappello.staticfiles.VersionedStorage"},
}

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A checkout has them beside the package; a wheel has them inside it, where APP_DIRS looks.
        "DIRS": [PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["drappello.templatetags.look"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if DATABASE_URL:
    DATABASES = {"default": env.db_url_config(DATABASE_URL) | {"CONN_HEALTH_CHECKS": True}}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": 16,
        "timeout": 10,
        # The pool doubles its pause until it gives up, and would miss PostgreSQL's return for minutes.
        "reconnect_timeout": 3,
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": database_file(DATA_DIR),
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails at once if another is writing.
                "transaction_mode": "IMMEDIATE",
                "timeout": sqlite.BUSY_SECONDS,
                "init_command": f"{sqlite.DURABLE}; {sqlite.WAL}",
            },
        },
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.ThrottledBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "accounts:sign_in"
# From the last visit. Browsers keep no cookie for longer.
SESSION_COOKIE_AGE = int(timedelta(days=400).total_seconds())
# Cookies ignore the port, so Django's default names would clash with other programs on the laptop.
SESSION_COOKIE_NAME = "drappello_session"
CSRF_COOKIE_NAME = "drappello_csrf"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "accounts.names.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True

# Browsers refuse this header on plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'self'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    },
}

LANGUAGE_CODE = language()
LANGUAGES = [("it", "Italiano"), ("en", "English")]
FORMAT_MODULE_PATH = "drappello.formats"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LOCALE_PATHS = [LOCALE_DIR]
TIME_ZONE = time_zone()

if LANGUAGE_CODE not in dict(LANGUAGES):
    raise ImproperlyConfigured("DRAPPELLO_LANGUAGE must be it or en")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.policies.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["accounts.api.policies.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "accounts.api.policies.IgnoreAccept",
    "DEFAULT_THROTTLE_CLASSES": ["drappello.throttles.UserThrottle", "drappello.throttles.ScopedThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": "1200/minute", "exports": "30/minute"},
    "DEFAULT_SCHEMA_CLASS": "accounts.api.schema.EndpointSchema",
    "EXCEPTION_HANDLER": "drappello.api_errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Drappello",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "POSTPROCESSING_HOOKS": ["accounts.api.schema.describe_types"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {"django": {"level": "ERROR"}, "psycopg": {"level": "ERROR"}, "jobs": {"level": "WARNING"}},
}

"""Django settings. Everything that an operator may change is an environment variable; see docs/hosting/server.md."""

import os
from urllib.parse import urlsplit

from scorekeeper import games
from scorekeeper.hosting import environment
from scorekeeper.hosting.paths import bundled, data_folder, secret_key

DATA_FOLDER = data_folder()
SECRET_KEY = os.environ.get("SCOREKEEPER_SECRET_KEY") or secret_key(DATA_FOLDER)
DEBUG = os.environ.get("SCOREKEEPER_DEBUG") == "1"

# At home the app answers to any address that the phones know it by. A public one names its own.
PUBLIC_URL = environment.public_url()
PROXY = environment.proxy_address()
LISTENS_ON = ""  # `scorekeeper serve` puts its --host here
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
HTTPS = PUBLIC_URL.startswith("https://")
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
# HSTS for subdomains, and its preloading, would bind the owner's other sites to https too.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = [r"^health/$"]
# Browsers ignore this header on plain http, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
# "no-referrer" would break the CSRF check on plain forms.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_FAILURE_VIEW = "scorekeeper.views.errors.stale_form"
CSRF_COOKIE_HTTPONLY = True
CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# For the app on a phone, whose Python is WebAssembly.
WORKER_SECURITY_POLICY = CONTENT_SECURITY_POLICY.replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
ON_PHONE = HAS_SERVER = False  # see phone/inside/settings.py
APP_FOLDER = environment.folder("SCOREKEEPER_APP")  # a build of the app, to offer to phones

# For each address in an hour.
RATE_LIMITS = {
    "games": environment.count("SCOREKEEPER_GAMES_PER_HOUR", 300),
    "pdfs": environment.count("SCOREKEEPER_PDFS_PER_HOUR", 200),
}

INSTALLED_APPS = [
    "scorekeeper",
    *games.PACKAGES,
    "scorekeeper.company",
    "scorekeeper.tournaments",
    "scorekeeper.phone",
    "django.contrib.messages",
    "scorekeeper.apps.StaticFilesConfig",
    "crispy_forms",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "scorekeeper.middleware.unchanged_polls",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "scorekeeper.middleware.large_things",
    "scorekeeper.middleware.CompressionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "scorekeeper.middleware.PageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scorekeeper.jobs.pages.JobMiddleware",
    "scorekeeper.tournaments.guard.TableMiddleware",
]
ROOT_URLCONF = "scorekeeper.urls"
WSGI_APPLICATION = "scorekeeper.wsgi.application"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [bundled("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "crispy_forms.templatetags.crispy_forms_tags",
                "template_partials.templatetags.partials",
                "scorekeeper.templatetags.words",
            ],
        },
    }
]
CRISPY_TEMPLATE_PACK = "pad"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["pad"]

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [bundled("locale")]
FORMAT_MODULE_PATH = "scorekeeper.formats"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
WHITENOISE_ALLOW_ALL_ORIGINS = False  # only our own pages load these files
STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.hosting.static_files.Storage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"no_links": {"()": "scorekeeper.hosting.logs.HideLinks", "format": "%(asctime)s %(message)s"}},
    "handlers": {"errors": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "no_links"}},
    "root": {"handlers": [] if DEBUG else ["errors"]},
}

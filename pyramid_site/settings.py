"""Every setting follows from the environment: see docs/settings.md."""

from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.utils.crypto import salted_hmac

from pyramid_site import environment as env

django_stubs_ext.monkeypatch()

DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.switch("PYRAMID_DEBUG", default=False)
PYRAMID_TIMEOUT_SECONDS = env.timeout_seconds()
DATABASES = {"default": env.database(DATA_DIR)}
REDIS_URL = env.redis_url()
CHANNEL_LAYERS = {"default": env.channel_layer(REDIS_URL)}

PYRAMID_ORIGINS = env.origins()
PYRAMID_NETWORK_ORIGINS: list[str] = []  # Those that `serve` prints; it fills this in.
PYRAMID_TRUST_PROXY = env.switch("PYRAMID_TRUST_PROXY", default=False)
PYRAMID_METRICS_TOKEN = env.text("PYRAMID_METRICS_TOKEN")
PYRAMID_DAILY_VARIANTS = env.daily_variants()
PYRAMID_TOURNAMENT_TIMES = env.tournament_times()
PYRAMID_ACCOUNTS_ONLY_BOARDS = env.switch("PYRAMID_ACCOUNTS_ONLY_BOARDS", default=False)
PYRAMID_MIN_MS_PER_MOVE = env.number("PYRAMID_MIN_MS_PER_MOVE", 150)
PYRAMID_FIND_SUSPECTS = env.switch("PYRAMID_FIND_SUSPECTS", default=True)
PYRAMID_RATE_LIMITS = env.switch("PYRAMID_RATE_LIMITS", default=True)
PYRAMID_SOLVER_WORKERS = env.number("PYRAMID_SOLVER_WORKERS", 2, least=2)
PYRAMID_PREPARE_AHEAD = env.switch("PYRAMID_PREPARE_AHEAD", default=True)

PYRAMID_APPS = [
    "about",
    "players",
    "games",
    "games.reviews",
    "practice",
    "offline",
    "dailies",
    "clubs",
    "races",
    "tournaments",
    "ghosts",
    "leaderboards",
    "leaderboards.ratings",
    "profiles",
    "moderation",
    "dashboard",
]
INSTALLED_APPS = [
    "daphne",
    "pyramid_site",
    *PYRAMID_APPS,
    "pyramid_web",
    "allauth",
    "allauth.account",
    "ninja",
    "pyramid_site.apps.SiteAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "pyramid_site.release.naming_release",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "pyramid_web.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "players.cookies.SessionMiddleware",
    "pyramid_web.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "players.sessions.RenewSessionMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "pyramid_web.middleware.RefusalMiddleware",
    "players.banning.BanMiddleware",
]
ROOT_URLCONF = "pyramid_site.urls"
ASGI_APPLICATION = "pyramid_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "German"), ("es", "Spanish"), ("ja", "Japanese")]
FORMAT_MODULE_PATH = "pyramid_web.formats"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            env.CHECKOUT / "templates" if env.CHECKOUT else env.PACKAGE_DIR / "bundled_templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "pyramid_site.static_files.VersionedStorage"},
}

# Players and accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "players.accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False  # Guests are signed in too.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = False  # players/limits.py has ours, which cover the admin's sign-in too.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False  # A family may share one mailbox.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
# A guest's cookie is all that ties them to their history.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60
# Sites on one host name share their cookies. A session lasts exactly as long as the secret key, so
# the key tells the sites apart. Any change to this formula would lose every guest.
_site = salted_hmac("cookie names", "", SECRET_KEY, algorithm="sha256").hexdigest()[:8]
SESSION_COOKIE_NAME = f"pyramid_{_site}_session"
CSRF_COOKIE_NAME = f"pyramid_{_site}_csrf"
LANGUAGE_COOKIE_NAME = f"pyramid_{_site}_language"
LANGUAGE_COOKIE_SAMESITE = "Lax"
PYRAMID_MESSAGES_COOKIE_NAME = f"pyramid_{_site}_messages"
SESSION_ENGINE = "players.session_store"
MESSAGE_STORAGE = "players.cookies.MessageStorage"

_mail = env.mail()
globals().update(_mail)
PYRAMID_SENDS_MAIL = bool(_mail)
EMAIL_TIMEOUT = PYRAMID_TIMEOUT_SECONDS
DEFAULT_FROM_EMAIL = env.text("PYRAMID_MAIL_FROM", "Pyramid Arena <pyramid-arena@localhost>")

# Safety

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(
        urlsplit(origin).netloc.removesuffix(f":{urlsplit(origin).port}")
        for origin in PYRAMID_ORIGINS
    ),
]
CSRF_TRUSTED_ORIGINS = PYRAMID_ORIGINS
CSRF_FAILURE_VIEW = "pyramid_web.proxies.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

_behind_tls = bool(PYRAMID_ORIGINS) and all(o.startswith("https:") for o in PYRAMID_ORIGINS)
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _behind_tls
# Only a trusted proxy can say that a request came by TLS; without one a redirect would loop.
SECURE_SSL_REDIRECT = _behind_tls and PYRAMID_TRUST_PROXY
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _behind_tls else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _behind_tls

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "pyramid_site.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "INFO"},
    "loggers": {
        "django": {"handlers": [], "level": "INFO"},
        "daphne": {"level": "WARNING"},
        # These repeat every failed try during an outage, which the site reports itself.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}

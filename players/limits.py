"""The limits on accounts. A school behind one router fits within those by address."""

from django.utils.translation import gettext_lazy as _

from pyramid_web.limits import RateLimit

# By address
SIGN_INS = RateLimit(
    "sign_ins",
    "300 per 10 minutes",
    _("Too many attempts to sign in: the limit is %(limit)s per 10 minutes. Try again later."),
)
SIGN_UPS = RateLimit(
    "sign_ups",
    "300 per hour",
    _("Too many attempts to sign up: the limit is %(limit)s per hour. Try again later."),
)
RESET_REQUESTS = RateLimit(
    "reset_requests",
    "60 per hour",
    _("Too many password resets: the limit is %(limit)s per hour. Try again later."),
)
WRONG_CODES = RateLimit(
    "wrong_codes",
    "20 per 10 minutes",
    _("Too many wrong codes: the limit is %(limit)s per 10 minutes. Try again later."),
)
# Names are public, so one address must not be able to use up a name's attempts and lock it out.
GUESSES_FROM_AN_ADDRESS = RateLimit(
    "guesses_from_an_address",
    "10 per 5 minutes",
    _("Too many attempts at this name: the limit is %(limit)s per 5 minutes. Try again later."),
)
GUESSES_AT_A_NAME = RateLimit(
    "guesses_at_a_name",
    "200 per hour",
    _(
        "Too many attempts at this name from anywhere: the limit is %(limit)s per hour. "
        "Try again later."
    ),
)
# For the whole site, since a guess may hit anyone's code
WRONG_CODES_ANYWHERE = RateLimit(
    "wrong_codes_anywhere",
    "1000 per 10 minutes",
    _(
        "Too many wrong codes on the whole site: the limit is %(limit)s per 10 minutes. "
        "Try again later, or use a recovery code."
    ),
)
# By mailbox
RESET_MAILS = RateLimit(
    "reset_mails",
    "5 per hour",
    _("Too many reset links for this address: the limit is %(limit)s per hour. Try again later."),
)
# By player
PASSWORD_CHECKS = RateLimit(
    "password_checks",
    "10 per 5 minutes",
    _("Too many attempts at your password: the limit is %(limit)s per 5 minutes. Try again later."),
)
NEW_CODES = RateLimit(
    "new_codes",
    "30 per hour",
    _("Too many new codes: the limit is %(limit)s per hour. Try again later."),
)

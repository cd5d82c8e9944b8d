"""The limits on accounts. A school behind one router fits within those by address."""

from pyramid_web.limits import RateLimit

# By address
SIGN_INS = RateLimit("attempts to sign in", "300 per 10 minutes")
SIGN_UPS = RateLimit("attempts to sign up", "300 per hour")
RESET_REQUESTS = RateLimit("password resets", "60 per hour")
# Names are public, so one address must not be able to use up a name's attempts and lock it out.
GUESSES_FROM_AN_ADDRESS = RateLimit("attempts at this name", "10 per 5 minutes")
GUESSES_AT_A_NAME = RateLimit("attempts at this name from anywhere", "200 per hour")
# By mailbox
RESET_MAILS = RateLimit("reset links for this address", "5 per hour")
# By player
PASSWORD_CHECKS = RateLimit("attempts at your password", "10 per 5 minutes")

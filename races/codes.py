"""Room codes, made to be read aloud."""

import re
import secrets
import unicodedata

from django.utils.crypto import constant_time_compare

LENGTH = 6
KEY_LENGTH = 24
# No vowels, so no words; and only one of each set that sounds or looks alike (M and N, 5 and S).
_ALPHABET = "CFHJKMQRTWXZ234679"
_CODE = re.compile(f"[{_ALPHABET}]{{{LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))


def new_screen_key() -> str:
    """For the link of a club's big screen, which is all that such a screen has to show."""
    return secrets.token_hex(KEY_LENGTH // 2)


def key_opens(stored: str, given: str) -> bool:
    return bool(stored) and constant_time_compare(stored, given)


def read_code(text: str) -> str | None:
    """The code that someone typed, in any case, width or spacing, or pasted as a link."""
    plain = unicodedata.normalize("NFKC", text)
    last_part = re.split(r"[?#]", plain)[0].strip().rstrip("/").rpartition("/")[2]
    code = re.sub(r"[\s-]", "", last_part).upper()
    return code if _CODE.fullmatch(code) else None

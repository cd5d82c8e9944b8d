import pytest
from django.core.exceptions import ImproperlyConfigured

from pyramid_site import environment as env


@pytest.mark.parametrize("secret", ["$HOME", "$", r"\$a$b\\$", "a,b=c # d"])
def test_a_secret_is_taken_as_it_is_written(monkeypatch, tmp_path, secret):
    monkeypatch.setenv("PYRAMID_SECRET_KEY", f" {secret}\n")
    assert env.secret_key(tmp_path) == secret


def test_a_password_in_an_address_may_hold_a_dollar(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", " postgresql://me:$a%40b@db/arena ")
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://me:$a%40b@mail:587")
    assert env.database(tmp_path)["PASSWORD"] == env.mail()["EMAIL_HOST_PASSWORD"] == "$a@b"


@pytest.mark.parametrize("blank", ["", " \n"])
def test_a_blank_variable_is_unset(monkeypatch, blank):
    for name in ("SETTING", "PYRAMID_DAILY_VARIANTS", "EMAIL_URL"):
        monkeypatch.setenv(name, blank)
    assert env.text("SETTING", "usual") == "usual"
    assert env.switch("SETTING", default=True) is True
    assert env.number("SETTING", 150) == 150
    assert (env.daily_variants(), env.mail()) == (["classic", "double"], {})


@pytest.mark.parametrize("default", [True, False])
@pytest.mark.parametrize(("words", "is_on"), [("on TRUE Yes 1", True), ("OFF false no 0", False)])
def test_switches(monkeypatch, words, is_on, default):
    for word in words.split():
        monkeypatch.setenv("SETTING", f"{word} ")
        assert env.switch("SETTING", default=default) is is_on


def test_a_list_is_separated_by_commas_or_spaces(monkeypatch):
    monkeypatch.setenv("PYRAMID_DAILY_VARIANTS", "open, single\tdouble,,open,")
    assert env.daily_variants() == ["open", "single", "double"]


@pytest.mark.parametrize("value", ["onn", "y", "2", "$home"])
def test_a_misspelt_switch_is_refused(monkeypatch, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured) as caught:
        env.switch("SETTING", default=True)
    assert str(caught.value) == f"SETTING must be 'on' or 'off', not {value!r}."


@pytest.mark.parametrize("value", ["1", "-3", "2.5", "two"])
def test_a_wrong_number_is_refused(monkeypatch, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured) as caught:
        env.number("SETTING", 2, least=2)
    assert str(caught.value) == f"SETTING must be a whole number from 2, not {value!r}."

"""The catalogues are complete, and the check that says so finds each kind of fault."""

import shutil

import pytest
from django.conf import settings

from translating.catalogues import LOCALE, Catalogue, catalogues_of, languages
from translating.faults import faults_in

TIMED = "%(time)s left"


def test_every_catalogue_is_of_a_language_on_offer():
    assert sorted([*languages(), settings.LANGUAGE_CODE]) == sorted(dict(settings.LANGUAGES))


@pytest.mark.parametrize("language", languages())
def test_nothing_is_missing_or_stale(language):
    assert [fault for each in catalogues_of(language) for fault in faults_in(each)] == []


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(LOCALE / "de", tmp_path / "de")
    return Catalogue("de", "djangojs", tmp_path)


def translated_as(text):
    def spoil(entries):
        entries[TIMED].string = text

    return spoil


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda entries: entries.delete(TIMED), f"missing: '{TIMED}'"),
        (translated_as(""), f"missing: '{TIMED}'"),
        (lambda entries: entries[TIMED].flags.add("fuzzy"), f"missing: '{TIMED}'"),
        (lambda entries: entries.add("Gone", "Weg"), "stale: 'Gone'"),
        (translated_as("noch %(zeit)s"), f"other placeholders: '{TIMED}'"),
        (translated_as("%(time)s, 5 %"), f"a lone %: '{TIMED}'"),
        (translated_as("<b>%(time)s</b>"), f"other markup: '{TIMED}'"),
        (translated_as('"%(time)s"'), f"a straight quotation mark or a <: '{TIMED}'"),
    ],
)
def test_a_fault_is_named(copy, spoil, fault):
    entries = copy.read()
    spoil(entries)
    copy.write(entries)
    assert faults_in(copy) == [f"de/djangojs.po: {fault}"]


def test_an_edit_must_be_compiled_and_is_kept_by_that(copy):
    was = copy.read()[TIMED].string
    copy.po.write_text(copy.po.read_text().replace(f'"{was}"', '"nur noch %(time)s"'))
    assert faults_in(copy) == ["de/djangojs.po: not compiled: run `make translations`"]
    copy.update()
    assert faults_in(copy) == []
    assert b"nur noch %(time)s" in copy.mo.read_bytes()


def test_a_new_language_begins_with_every_message_and_its_own_plurals(tmp_path):
    polish = Catalogue("pl", "djangojs", tmp_path)
    polish.update()
    assert polish.read().num_plurals == 3
    assert len(faults_in(polish)) == len(Catalogue("de", "djangojs").read())

"""No source file holds English that bypasses gettext, or that a translator cannot work with."""

import re

import pytest

from tests.words import source_checks
from translating.sources import ROOT, source_files

CHECKS = {
    ".py": source_checks.faults_in_python,
    ".js": source_checks.faults_in_script,
    ".html": source_checks.faults_in_template,
    ".txt": source_checks.faults_in_template,
    ".css": source_checks.faults_in_style_sheet,
}
FOR_OPERATORS = re.compile(
    r"admin|audit|/management/|^templates/ninja/|^pyramid_engine/|/metrics"
    r"|^pyramid_site/(cli|demo|checks|environment|settings|starting_up|stopping|supervisor)"
)
# The site's name, a stored name that pages word afresh, and a label in the log.
NOT_MESSAGES = {"'Pyramid Arena'", "'Deleted player'", "'A task'"}


def test_every_source_file():
    found = []
    for path in source_files(*CHECKS):
        name = path.relative_to(ROOT).as_posix()
        if FOR_OPERATORS.search(name):
            continue
        faults = CHECKS[path.suffix](path.read_text())
        found += [f"{name}: {fault}" for fault in faults if fault not in NOT_MESSAGES]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("suffix", "wrong", "right"),
    [
        (".py", 'NotFoundError("gone", "It has gone.")', 'NotFoundError("gone", _("It has."))'),
        (".py", 'text = f"Only {count} left."', 'logger.info("Only %s left.", count)'),
        (".py", '_(f"{name} won.")', '_("%(name)s won.") % {"name": name}'),
        (".py", '_("%(name)s won." % values)', '_("%(name)s won.") % values'),
        (".py", '_("%s beat %s.")', '_("%(winner)s beat %(loser)s.")'),
        (".js", 'toast("You won.");', 'toast(gettext("You won."));'),
        (".js", "gettext(`${name} won.`);", 'interpolate(gettext("%(name)s won."), { name });'),
        (".html", "{% if rare %}Struck{% endif %}", '{% translate "Struck" %}'),
        (".html", "{{ moves|pluralize }}", "{{ moves }}"),
        (".html", '{{ won|yesno:"Won,Lost" }}', '{{ won|yesno:"true,false" }}'),
        (".html", '{{ day|date:"j F" }}', '{{ day|date:_("j M") }} {{ day|date:"Y-m-d" }}'),
        (".css", 'content: "WASTE";', "content: attr(data-label);"),
    ],
)
def test_a_fault_is_found(suffix, wrong, right):
    assert len(CHECKS[suffix](wrong)) == 1
    assert CHECKS[suffix](right) == []

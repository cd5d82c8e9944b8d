"""Modules and style sheets, served together with what they import."""

from graphlib import CycleError

import pytest

from pyramid_site import static_files
from pyramid_site.bundles import SHARED, bundled

SITE = {
    SHARED: 'import "./count.js";\n',
    "site/js/count.js": "let n = 0;\nexport const next = () => ++n;\n",
}


def run(browser, files, script):
    served = bundled(SITE | files)
    page = browser.new_page()
    asked = []

    def answer(route):
        asked.append(name := route.request.url.removeprefix("http://bundles.test/"))
        route.fulfill(body=served[name] if name else "", content_type=_kind(name))

    page.route("**", answer)
    page.goto("http://bundles.test/")
    outcome = page.evaluate(script)
    page.close()
    return outcome, asked[1:]


def _kind(name):
    return "text/javascript" if name else "text/html"


def test_two_bundles_share_a_module_and_run_it_once(browser):
    files = {
        "app/both.js": 'import { next } from "../site/js/count.js";\nexport const own = next();\n',
        "app/a.js": 'import { own as mine } from "./both.js";\nexport const a = mine;\n',
        "app/b.js": 'import * as both from "./both.js";\nexport function b(){return both.own}\n',
    }
    script = """async () => [
        (await import("/app/a.js")).a,
        (await import("/app/b.js")).b(),
        (await import("/site/js/count.js")).next(),
    ]"""
    outcome, asked = run(browser, files, script)
    assert outcome == [1, 1, 2]
    assert asked == ["app/a.js", SHARED, "app/b.js", "site/js/count.js"]


def test_every_module_of_the_site_can_be_parsed_as_it_is_served(page):
    """An `await` outside a function cannot. Running one off its page may fail in other ways."""
    names = [name for name in static_files._bundles() if name.endswith(".js")]
    page.goto("/about/")
    script = """async (names) =>
        (await Promise.allSettled(names.map((name) => import(`/static/${name}`))))
        .flatMap(({ reason }, at) => (reason?.name === "SyntaxError" ? [names[at]] : []))"""
    assert len(names) > 50
    assert page.evaluate(script, names) == []
    page.close()
    page.errors.clear()


@pytest.mark.parametrize(
    "line", ["export let n = 0;", "export default 1;", "export { n };", 'import n from "./n.js";']
)
def test_a_form_that_would_change_its_meaning_is_refused(line):
    with pytest.raises(ValueError, match=r"app/odd\.js cannot be bundled"):
        bundled(SITE | {"app/odd.js": f"{line}\n"})


def test_an_import_of_what_is_no_module_is_refused():
    with pytest.raises(ValueError, match=r"a\.js cannot be bundled: b\.js is no module"):
        bundled(SITE | {"a.js": 'import "./b.js";\n', "b.js": "alert(1);\n"})


def test_a_cycle_is_refused():
    with pytest.raises(CycleError):
        bundled(SITE | {"a.js": 'import "./b.js";\n', "b.js": 'import "./a.js";\n'})


def test_a_classic_script_is_left_alone():
    assert "boot.js" not in bundled(SITE | {"boot.js": "alert(1);\n"})


def test_a_sheet_takes_in_those_beside_it():
    sheets = {
        "css/all.css": '@import "some.css";\nc {}\n',
        "css/some.css": '@import "one.css";\nb {}\n',
        "css/one.css": "a {}\n",
    }
    assert bundled(SITE | sheets)["css/all.css"] == "a {}\nb {}\nc {}\n"

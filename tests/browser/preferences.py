"""Sets a page's preferences without a trip through the Settings dialog."""


def choose(page, **choices):
    page.evaluate(
        """(choices) => {
          const { setPref } = pyramidModules["site/js/prefs.js"];
          for (const [name, value] of Object.entries(choices)) setPref(name, value);
        }""",
        choices,
    )

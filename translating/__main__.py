"""`python -m translating [LANGUAGE…]`: update and compile catalogues, and say what is left."""

import sys

from translating.catalogues import catalogues_of, languages
from translating.faults import faults_in


def main() -> int:
    faults = []
    for language in sys.argv[1:] or languages():
        for catalogue in catalogues_of(language):
            catalogue.update()
            faults += faults_in(catalogue)
    print("\n".join(faults) or "The catalogues are complete.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

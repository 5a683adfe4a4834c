"""`python -m belzebub`."""

import sys

from belzebub.cli import main

if __name__ == "__main__":
    sys.exit(main())

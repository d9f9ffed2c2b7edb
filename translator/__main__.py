"""`python -m translator` is the `translate` command."""

import sys

from translator.cli import main

sys.exit(main())

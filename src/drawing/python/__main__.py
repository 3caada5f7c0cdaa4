"""Runs the reader that the first argument names, for src/drawing/python.c.

A reader takes its input from standard input, and prints lines of JSON. It refuses the input by
raising RefusalError, whose words go to standard error.
"""

import gc
import importlib
import logging
import os
import sys
import warnings

from refusal import RefusalError

STATUS_REFUSED = 2


def forget_the_users_settings() -> None:
    """The libraries look for theirs in the environment, the home folder and the working folder."""
    os.environ.clear()
    os.environ.update(XDG_CONFIG_HOME=os.devnull, OPENBLAS_NUM_THREADS="1")
    os.chdir("/")


def main() -> int:
    forget_the_users_settings()
    gc.disable()  # a reader keeps nearly all that it makes, so looking for garbage is a waste
    logging.disable()
    warnings.simplefilter("ignore")
    try:
        importlib.import_module(sys.argv[1]).main()
    except RefusalError as refusal:
        print(refusal, file=sys.stderr)
        return STATUS_REFUSED
    return 0


sys.exit(main())

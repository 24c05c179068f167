"""The entry point. It settles what must be settled before NumPy and Textual are imported."""

import gc
import os
import sys


def main() -> None:
    # Our matrices are small: a BLAS thread pool only costs start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At Textual's 60 frames a second, a key can wait 16 ms for its turn to paint.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    os.environ.setdefault("ESCDELAY", "40")
    gc.disable()  # importing makes no garbage; each command turns it on again
    from pactui.cli.main import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()

"""When garbage is collected. What is loaded at the start lasts, so walking it would be wasted time."""

import gc

_USUAL_THRESHOLDS = gc.get_threshold()
_THRESHOLD_WHILE_LOADING = 500_000


def begin_loading() -> None:
    """Collect so seldom that a command which answers once never does."""
    gc.set_threshold(_THRESHOLD_WHILE_LOADING)


def end_loading() -> None:
    """Collect as usual from here on, but leave out everything that exists now."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)

"""When garbage is collected. What is loaded at the start lasts, so walking it would be wasted time."""

import gc

_USUAL_THRESHOLD = gc.get_threshold()[0]
THRESHOLD_FOR_PLAY = 20_000  # most of what a game allocates is gone before so much has gathered
_THRESHOLD_WHILE_LOADING = 500_000


def begin_loading() -> None:
    """Collect so seldom that a command which answers once never does."""
    gc.set_threshold(_THRESHOLD_WHILE_LOADING)


def end_loading(threshold: int = _USUAL_THRESHOLD) -> None:
    """Collect again from here on, but leave out everything that exists now."""
    gc.freeze()
    gc.set_threshold(threshold)

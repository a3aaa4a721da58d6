"""Fuzz our parsers, and list the crashes by place. Run as `python -m benchmarks.fuzz`."""

import argparse
import gc
import sys
import time
import traceback
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, given, seed, settings

from tests.support.cards import corpus_records
from tests.support.fuzzing import TARGETS, inputs


def fuzz(name: str, seconds: float, first_seed: int) -> bool:
    crashes: dict[str, object] = {}
    times: list[float] = []

    @settings(deadline=None, database=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(inputs)
    def batch(arguments: tuple[object, str]) -> None:
        target = TARGETS[name](*arguments)
        shown = next(target)
        started = time.process_time()
        try:
            list(target)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            crashes.setdefault(f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", shown)
        times.append(time.process_time() - started)
        if times[-1] > 2 and len(times) > 1:
            crashes.setdefault("over 2 s", shown)

    end = time.monotonic() + seconds
    for number in count(first_seed):
        seed(number)(batch)()
        if time.monotonic() > end:
            break
    for place, shown in crashes.items():
        print(f"  {place}: {str(shown)[:1500]}")
    print(f"{name}: {len(times)} inputs, {len(crashes)} kinds of fault, slowest {max(times[1:]):.2f} s", flush=True)
    return bool(crashes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(TARGETS), help=f"any of {', '.join(TARGETS)}")
    parser.add_argument("--minutes", type=float, default=10, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    corpus_records()
    gc.freeze()
    return max(fuzz(name, options.minutes * 60, options.seed) for name in options.targets)


if __name__ == "__main__":
    sys.exit(main())

"""Score every suite beside the baseline, with a fifth of the cases set aside. Run as `python -m benchmarks.scores`.

It needs the scorer and its cases in ../shared/eval, and a library synced from ../shared/corpus.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

EVAL = Path(__file__).resolve().parents[2] / "shared" / "eval"
PROGRAMS = {"tablejudge": f"{sys.executable} -m bot batch", "baseline": f"{sys.executable} {EVAL / 'baseline.py'}"}
SUITES = ("names", "typos", "quotes", "cards", "table", "boards", "questions")
WITH_BASELINE = ("names", "typos", "quotes", "questions")
SPLIT = ("boards", "questions")


def is_set_aside(line: str) -> bool:
    return zlib.crc32(str(json.loads(line)["id"]).encode()) % 5 == 0


def score(suite: str, program: str, part: str, *options: str) -> None:
    command = [sys.executable, str(EVAL / "score.py"), suite, "--command", PROGRAMS[program], *options]
    print(program, part, subprocess.check_output(command, text=True).strip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=SUITES)
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()
    for suite in options.suites:
        if suite in WITH_BASELINE:
            score(suite, "baseline", "all", "--seed", options.seed)
        if suite not in SPLIT:
            score(suite, "tablejudge", "all", "--seed", options.seed)
            continue
        lines = (EVAL / f"{suite}.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
        for part, aside in (("development", False), ("set-aside", True)):
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, "cases.jsonl")
                file.write_text("".join(line for line in lines if is_set_aside(line) == aside), encoding="utf-8")
                score(suite, "tablejudge", part, "--file", str(file))


if __name__ == "__main__":
    main()

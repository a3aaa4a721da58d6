"""Play every card that is read whole, and list the exceptions by kind. Run as `python -m benchmarks.sweep`."""

import argparse
import random
import sys
from collections import defaultdict

from rules_core.oracle.compiler import compile_card
from tests.support.cards import corpus_records, printed
from tests.support.sweep import fault


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="how many cards to draw (default: all)")
    parser.add_argument("--seed", type=int, default=0, help="seeds the draw and the players' choices")
    options = parser.parse_args()
    records = [record for record in corpus_records() if "legal" in record.get("legalities", {}).values()]
    if options.sample:
        records = random.Random(options.seed).sample(records, min(options.sample, len(records)))
    cards = [card for record in records if not (card := compile_card(printed(record))).unread]
    faults = defaultdict(list)
    for card in cards:
        if found := fault(card, options.seed):
            faults[found.replace(card.name, "~")].append(card.name)
    for found, names in sorted(faults.items(), key=lambda item: -len(item[1])):
        print(f"{len(names):4} {found}: {'; '.join(names[:4])}")
    print(f"{len(cards)} of {len(records)} cards read whole; {sum(map(len, faults.values()))} raised an exception")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

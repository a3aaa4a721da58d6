"""Lay out every card, rule, policy section and table answer, and check each page against Discord's limits and markdown.

Run as `python -m benchmarks.rendering`, with a synced library.
"""

import argparse
import json
import random
import sys
from collections import Counter

from bot.assistant import Assistant, card_key
from bot.documents.model import Request
from bot.home import home
from bot.views.routes import is_question
from rulings.records import Match
from tests.support.rendering import check_view
from tests.support.sources import SHARED


def requests(assistant):
    library = assistant.library
    for card in library.legal_cards():
        yield from (Request("card", card_key(Match(card, face))) for face in range(len(card.faces)))
        if library.rulings(card):
            yield Request("rulings", card_key(Match(card)))
    yield from (Request("rule", chapter) for chapter in "123456789")
    sections = filter(None, (library.rule(str(number)) for number in range(100, 1000)))
    for rule in (rule for section in sections for rule in section.flattened()):
        yield from (Request(view, rule.number) for view in ("rule", "history"))
    for document in ("MTR", "IPG"):
        numbers = (f"{document} {chapter}.{section}" for chapter in range(1, 11) for section in range(1, 21))
        yield from (Request("policy", number) for number in numbers if assistant.policy(number).lookup.policy)
    yield from (Request("changes", edition) for edition in library.summary.editions)
    for line in (SHARED / "eval" / "table.jsonl").read_text(encoding="utf-8").splitlines():
        yield Request("ask", json.loads(line)["question"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="the share of them to check, such as 0.1")
    share, rng = parser.parse_args().share, random.Random(0)
    assistant, checked, faults = Assistant.open(home()), Counter(), 0
    waiting = [request for request in requests(assistant) if rng.random() < share]
    for request in waiting:
        checked[request.view] += 1
        try:
            onward = check_view(assistant, request)
        except AssertionError as error:
            faults += 1
            print(request, error)
            continue
        if request.view == "ask":
            waiting += [behind for behind in onward if is_question(behind) and behind.view != "ask"]
    print(", ".join(f"{count:,} {view}" for view, count in checked.items()), f"checked; {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

"""Time `tablejudge sync` on the corpus, and on files of the live size served over loopback. Linux only.

Run as `python -m benchmarks.sync`. The live-sized cards are the corpus's, each with the other fields of a real record
from ../shared/wire, and with tokens added to reach the live count.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice

from tests.support.discord_server import ROOT
from tests.support.sources import SHARED, SourceServer

CORPUS = SHARED / "corpus"
LIVE_CARDS, LIVE_RULINGS = 38_000, 76_000
_FROM_THE_CORPUS = ("name", "mana_cost", "type_line", "oracle_text", "power", "toughness", "colors", "flavor_name")


def records(name):
    with gzip.open(CORPUS / name) as file:
        return [json.loads(line) for line in file]


def packed(rows):
    return gzip.compress(b"".join(json.dumps(row).encode() + b"\n" for row in rows), 6)


def live_sized_files():
    wire = map(json.loads, (SHARED / "wire" / "scryfall-cards-2026-07.jsonl").read_bytes().splitlines())
    templates = cycle([record for record in wire if record["layout"] == "normal"])

    def padded(number, card):
        template = next(templates)
        fields = {name: value for name, value in template.items() if name not in _FROM_THE_CORPUS}
        fields = json.loads(
            json.dumps(fields).replace(template["id"], str(uuid.uuid5(uuid.NAMESPACE_OID, str(number))))
        )
        token = {"oracle_id": fields["id"], "layout": "token", "legalities": {}} if number >= len(cards) else {}
        legalities = dict.fromkeys(fields["legalities"], "not_legal") | card.get("legalities", {})
        return fields | card | {"legalities": legalities} | token

    cards, rulings = records("oracle-cards.jsonl.gz"), records("rulings.jsonl.gz")
    rulings += [row | {"comment": f"{row['comment']} Again."} for row in rulings[: LIVE_RULINGS - len(rulings)]]
    return {
        "/cards": packed(padded(*pair) for pair in enumerate(islice(cycle(cards), LIVE_CARDS))),
        "/rulings": packed(rulings),
        "/MagicCompRules 20250301.txt": next(CORPUS.glob("*.txt")).read_bytes(),
        "/policy": "".join(f'<a href="/MTG_{pdf.name[:3]}_EN.pdf">' for pdf in CORPUS.glob("*.pdf")).encode(),
        **{f"/MTG_{pdf.name[:3]}_EN.pdf": pdf.read_bytes() for pdf in CORPUS.glob("*.pdf")},
    }


def measure(label, *arguments, **settings):
    environment = os.environ | {f"TABLEJUDGE_{name.upper()}": value for name, value in settings.items()}
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "bot", "sync", *arguments], cwd=ROOT, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds, processor = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    print(f"{label}: {seconds:.1f} s ({processor:.1f} s of processor), {usage.ru_maxrss // 1024} MB\n", flush=True)
    if status:
        sys.exit(1)


def main():
    with tempfile.TemporaryDirectory() as home:
        measure("The corpus, from a folder", "--from", CORPUS, home=home)
    # Made in another process, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1) as pool:
        files = pool.submit(live_sized_files).result()
    with tempfile.TemporaryDirectory() as home, closing(SourceServer()) as web:
        web.files |= files
        sources = {"scryfall_url": web.url, "rules_url": f"{web.url}/rules", "policy_url": f"{web.url}/policy"}
        measure(f"Live size ({len(files['/cards']) / 1e6:.0f} MB of cards), over HTTP", home=home, **sources)
        measure("Again, with nothing changed", home=home, **sources)


if __name__ == "__main__":
    main()

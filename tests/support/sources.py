"""Small source files in the published formats, with invented rules and rulings, and a server for them on loopback."""

import gzip
import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

from rulings.sync import Addresses

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared(relative):
    if not (SHARED / relative).exists():
        pytest.skip(f"needs ../shared/{relative}")
    return SHARED / relative


def card(name, type_line="Creature — Bear", text="", **fields):
    record = {"object": "card", "oracle_id": f"id of {name}", "name": name, "layout": "normal"}
    return record | {"type_line": type_line, "oracle_text": text, "legalities": {"vintage": "legal"}} | fields


def two_faced(layout, *names):
    faces = [{"name": name, "type_line": "Instant", "oracle_text": ""} for name in names]
    return card(" // ".join(names), "Instant", layout=layout, card_faces=faces)


def ruling(name, text, source="wotc"):
    return {"oracle_id": f"id of {name}", "source": source, "published_at": "2024-05-06", "comment": text}


def bulk(records):
    return gzip.compress("".join(json.dumps(record) + "\n" for record in records).encode(), mtime=0)


def rules_text(body, effective="March 1, 2025", glossary="Stomping\nSee rule 702.2, “Stomping.”"):
    contents = "Contents\n\n1. Basics\n100. General\n\nGlossary\n\nCredits"
    return (
        f"Comprehensive Rules\n\nThese rules are effective as of {effective}.\n\n{contents}\n\n"
        + "\n\n".join(body.strip().splitlines())
        + f"\n\nGlossary\n\n{glossary}\n\nCredits\n\nEveryone.\n"
    )


def pdf(*pages):
    """A PDF with one line of text for each line of each page."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "BT /F1 9 Tf 12 TL 40 750 Td " + " ".join(f"({line}) Tj T*" for line in page.splitlines()) + " ET"
        resources = "/MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + trailer).encode("cp1252")


RULES = """
1. Basics
100. General
100.1. Two or more people sit down to play.
100.1a With two people, it is a duel. See rule 702.2.
Example: Ann and Bo sit down.
100.1b With three or more, it is a melee.
100.3. Shuffle well before the first turn begins.
7. Extras
702. Keyword Abilities
702.2. Stomping
702.2a Stomping is a static ability.
702.2b A creature with stomping flattens whatever stands in its way.
"""
GUIDE = pdf(
    "1\nINFRACTION PROCEDURE GUIDE\nEffective April 2, 2025\nWelcome.\n1. GENERAL\nBe fair.\n2. GAME PLAY ERRORS\n"
    "Errors happen.\n2.1. Game Play Error — Missed Trigger No Penalty\nDefinition\nA player forgets an ability and",
    "2\nplays on.\n2.2. Game Play Error — Slow Play Warning\nA player dawdles.\n"
    "All trademarks are property of their owners.",
)
CARDS = [card("Grizzly Bears"), *(card(f"Spare Card {letter}") for letter in "ABCDEFGHI")]
RULINGS = [ruling("Grizzly Bears", "It has no abilities at all.")]


def write_folder(folder, cards=CARDS, rulings=RULINGS, rules=RULES):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "oracle-cards.jsonl.gz").write_bytes(bulk(cards))
    (folder / "rulings.jsonl.gz").write_bytes(bulk(rulings))
    (folder / "MagicCompRules 20250301.txt").write_text(rules_text(rules), encoding="utf-8-sig")
    (folder / "IPG-2025.pdf").write_bytes(GUIDE)
    return folder


@cache
def corpus_edition():
    from rulings.sources.comprehensive import read_edition

    return read_edition(shared("corpus/MagicCompRules-2026-08-07.txt"))


class SourceServer:
    """Scryfall and Wizards. `faults[path]` is a list of functions, each of which answers one request instead."""

    def __init__(self):
        self.faults, self.requests, self.closing = {}, [], threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                path = unquote(self.path)
                server.requests.append((path, self.headers))
                if server.faults.get(path):
                    server.faults[path].pop(0)(self)
                else:
                    self.answer(200 if path in server.files else 404, server.files.get(path, b""))

            def answer(self, status, body=b"", **headers):
                self.send_response(status)
                for name, value in ({"Content_Length": len(body)} | headers).items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        self.addresses = Addresses(self.url, f"{self.url}/rules", f"{self.url}/policy", timeout=20)
        self.files = {
            "/rules": f'<a href="{self.url}/MagicCompRules 20250301.txt">TXT</a>'.encode(),
            "/MagicCompRules 20250301.txt": rules_text(RULES).encode("utf-8-sig"),
            "/policy": b'<a href="/MTG_IPG_2025_FR.pdf">FR</a> <a href="/MTG_IPG_2025_EN.pdf">EN</a>',
            "/MTG_IPG_2025_EN.pdf": GUIDE,
            "/rulings": bulk(RULINGS),
        }
        self.publish(CARDS, "2025-03-01")
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def publish(self, cards, date):
        entries = [
            {"type": "oracle_cards", "updated_at": f"{date}T09:00:00Z", "jsonl_download_uri": f"{self.url}/cards"},
            {"type": "rulings", "updated_at": "2025-03-01T09:00:00Z", "jsonl_download_uri": f"{self.url}/rulings"},
        ]
        self.files |= {"/cards": bulk(cards), "/bulk-data": json.dumps({"data": entries}).encode()}

    def close(self):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulings.house import Entry, HouseError, exchange
from rulings.house.exchange import WRITERS, in_parts, read_entries, to_csv

CARDS = ("Jötun Grunt", "Thalia, Heretic Cathar")
EXPECTED = [Entry("ruling", "Yes, it does.", CARDS, "", "ann", "2025-03-14")]


@pytest.mark.parametrize(
    "saved",
    [
        'cards,text,author,date\n"Jötun Grunt | Thalia, Heretic Cathar","Yes, it does.",ann,2025-03-14\n',
        "\ufeffCards;Text;Author;Date\r\njotun grunt|THALIA, HERETIC CATHAR;Yes, it does.;ann;14.03.2025\r\n",
        "sep=;\nOur rulings;;;\n\n DATE ;Card;Ruling;Notes\n;;;\n"
        '3/14/2025;"Jötun Grunt;Thalia, Heretic Cathar";Yes, it does. ;x',
        'Type\tcards\ttext\tdate\rRULING\t"Jötun Grunt\nThalia, Heretic Cathar"\tYes, it does.\t14 Mar 2025 10:00\r\r',
        '```csv\ncards,text,date\n"Jötun Grunt|Thalia, Heretic Cathar",'
        '"\x1b[32mYes, it does.\x1b[0m",2025-03-14\n```\n',
        '[{"Cards": ["Jötun Grunt", "Thalia, Heretic Cathar"], '
        '"Text": "Yes, it does.", "topic": null, "date": "2025-03-14"}]',
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(library, saved):
    assert read_entries(saved.encode(), library, "ann") == EXPECTED


@pytest.mark.parametrize(
    ("saved", "fault"),
    [
        (b"topic,text\na,b\n\nc,\n", "Row 4: A ruling needs some text"),
        (b"cards,text\nGrizly Bears,b", "Row 2: No card is called “Grizly Bears”. Did you mean Grizzly Bears?"),
        (b"topic,text,date\nx,b,01/02/2024", "Row 2: “01/02/2024” could be 2024-01-02 or 2024-02-01"),
        (b"topic,text\nx,Yes, it does", "Row 2 has more cells"),
        (b'topic,text\nx,"open\ny,z', "Row 2 can't be read"),
        (b"kind,topic,text\nlaw,x,y", "Row 2: The kind is “law”"),
        (b"kind,cards,text\nnickname,Opt,ted\nnickname,Atog,Ted", "Row 3: “Ted” is given to another card"),
        (b"kind,cards,text\nnickname,Opt,The", "Row 2: “The” can't be a nickname"),
        (b"topic,text,Text\nx,y,z", "Two columns are headed “text”"),
        (b"just,some\ncells,here", "no row of headings"),
        (b"", "no row of headings"),
        ("topic,text\nx,é".encode("cp1252"), "save it as “CSV UTF-8”"),
        (b'[{"topic": "x", "text": 5}]', "Entry 1: “text” must be text"),
        (b'{"entries": [' + b"[" * 100_000, "isn't valid JSON"),
        (b'// ours\n[{"topic": "x", "text": "y"}]', "isn't valid JSON"),
        (b" " * 8_000_001, "over 8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(library, saved, fault):
    with pytest.raises(HouseError) as refusal:
        read_entries(saved, library)
    assert fault in str(refusal.value)


def test_commas_separate_cards_only_where_they_are_not_part_of_a_name(library):
    saved = b'cards,text\n"opt, grizzly bears",a\n"Thalia, Heretic Cathar",b'
    assert [entry.cards for entry in read_entries(saved, library)] == [("Opt", "Grizzly Bears"), CARDS[1:]]


def test_one_plain_date_settles_the_order_of_day_and_month_for_the_file(library):
    for plain_date, settled in (("14/03/2025", "2025-01-02"), ("3/14/25", "2025-02-01")):
        saved = f"topic,text,date\nx,One.,02/01/2025\nx,Two.,{plain_date}".encode()
        assert [entry.date for entry in read_entries(saved, library)] == [settled, "2025-03-14"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("=+-@'\",;|\n\t é1a", max_size=12).filter(str.strip))
def test_any_text_survives_a_round_trip_and_no_cell_is_a_formula(library, text):
    entries = [Entry("ruling", text, CARDS, text, text, "2025-03-14").checked()]
    for write in WRITERS.values():
        assert read_entries(write(entries), library) == entries
    rows = csv.reader(io.StringIO(to_csv(entries).decode("utf-8-sig"), newline=""))
    assert not any(cell.startswith(tuple("=+-@\t\r")) for row in rows for cell in row)


def test_an_export_too_big_to_import_comes_in_parts(library, monkeypatch):
    monkeypatch.setattr(exchange, "MAX_FILE_BYTES", 400)
    entries = [Entry("ruling", f"Ruling {number}", topic="many", date="2025-03-14") for number in range(30)]
    parts = in_parts(entries, to_csv)
    assert len(parts) > 1
    assert [entry for part in parts for entry in read_entries(part, library)] == entries

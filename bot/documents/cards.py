"""A card, and its rulings, rules, image, legality and price."""

from collections.abc import Callable
from functools import wraps

from bot.answers import CardAnswer
from bot.assistant import card_key
from bot.documents.model import Document, Link, Request, Span, bold, clipped, dotted, provenance, rule_link
from rulings.records import Card, Face, Match

_MAIN_FORMATS = ("standard", "pioneer", "modern", "legacy", "vintage", "commander", "pauper")
_FORMAT_NAMES = {
    "standardbrawl": "Standard Brawl",
    "paupercommander": "Pauper Commander",
    "duel": "Duel Commander",
    "oldschool": "Old School",
    "future": "Future Standard",
    "penny": "Penny Dreadful",
    "historicbrawl": "Historic Brawl",
    "predh": "PreDH",
}
_STATUSES = {"banned": "Banned", "restricted": "Restricted", "legal": "Legal", "not_legal": "Not legal"}
_PRICES = {"usd": "${}", "usd_foil": "${} foil", "usd_etched": "${} etched", "eur": "€{}", "eur_foil": "€{} foil"}
_EXTRAS = {
    "token": "Token",
    "art": "Art card",
    "playtest": "Playtest card",
    "vanguard": "Vanguard",
    "alchemy": "Alchemy",
}
RULINGS_IN_BRIEF = 2

CardView = Callable[[CardAnswer], Document]
VIEWS: dict[str, CardView] = {}


def _view(name: str, suffix: str = "") -> Callable[[Callable[[Document, CardAnswer, Match], None]], CardView]:
    """Register a view of a found card. It gets its title and its links, and a choice of cards when none was found."""

    def register(fill: Callable[[Document, CardAnswer, Match], None]) -> CardView:
        @wraps(fill)
        def view(answer: CardAnswer) -> Document:
            if answer.status != "found":
                return _not_found(answer, name)
            match = answer.matches[0]
            document = Document(match.face_name + suffix, url=match.card.url, thumbnail=_image(match))
            document.footer = provenance(answer.source, f"Card data of {answer.source.summary.cards_date}")
            document.links = [link for link in _links(answer, match) if link.request.view != name]
            document.offer("Other cards of this name", _choices(answer.matches[1:], name))
            fill(document, answer, match)
            if answer.nickname:
                document.add(f"“{answer.nickname.text}” is this server's own nickname for it.", form="small")
            return document

        VIEWS[name] = view
        return view

    return register


@_view("card")
def brief(document: Document, answer: CardAnswer, match: Match) -> None:
    """What fits on a phone: the card, its first rulings, and the numbers of its rules."""
    _add_card(document, answer, match)
    for ruling in answer.rulings[:RULINGS_IN_BRIEF]:
        document.add_ruling(ruling)
    document.add_house(answer.house)
    if answer.rules:
        document.add("Rules: ", ", ".join(rule.number for rule in answer.rules), form="small")


@_view("text")
def text_only(document: Document, answer: CardAnswer, match: Match) -> None:
    """For a name in brackets, in the middle of a conversation."""
    _add_card(document, answer, match)
    document.add_house(answer.house)
    document.links = [link for link in document.links if link.request.view != "card"]


@_view("whole")
def whole(document: Document, answer: CardAnswer, match: Match) -> None:
    """For the terminal, which has no buttons to put anything behind."""
    _add_card(document, answer, match)
    document.add(document.thumbnail or "", form="small", joined=True)
    document.add("Rulings" if answer.rulings else "", form="heading")
    for ruling in answer.rulings:
        document.add_ruling(ruling)
    document.add("Rules" if answer.rules else "", form="heading")
    _add_rules(document, answer)


@_view("rulings", ": rulings")
def rulings(document: Document, answer: CardAnswer, match: Match) -> None:
    document.announce_house(answer.house)
    for ruling in answer.rulings:
        document.add_ruling(ruling)
    if not answer.rulings:
        document.add("This card has no official rulings.")
    document.add_house(answer.house)


@_view("cardrules", ": rules")
def rules(document: Document, answer: CardAnswer, match: Match) -> None:
    _add_rules(document, answer)
    document.add("" if answer.rules else "No rule bears specially on this card's text.")
    document.offer("Read a rule in full", map(rule_link, answer.rules))


@_view("image")
def image(document: Document, answer: CardAnswer, match: Match) -> None:
    document.thumbnail = None
    document.images = tuple(dict.fromkeys(face.image for face in _faces(match) if face.image))
    if not document.images:
        _add_card(document, answer, match)
        document.add("The library has no image of this card.", form="small")


@_view("legality", ": legality")
def legality(document: Document, answer: CardAnswer, match: Match) -> None:
    for status, formats in _legalities(match.card, main_only=False):
        document.add(bold(f"{status}:"), f" {formats}")
    document.add("" if document.paragraphs else "The library has no legality for this card.")


@_view("price", ": price")
def price(document: Document, answer: CardAnswer, match: Match) -> None:
    if prices := _prices(match.card):
        document.add(bold(dotted(*prices)))
        document.add(f"Scryfall's prices of {answer.source.summary.cards_date}, for one printing.", form="small")
    else:
        document.add("The library has no price for this card.")


def _not_found(answer: CardAnswer, view: str) -> Document:
    name = clipped(answer.query, 80)
    if answer.status == "none":
        document = Document("No such card", "problem", footer=provenance(answer.source, ""))
        starter = answer.source.summary.starter
        document.add(f"“{name}” isn't in the starter set." if starter else f"No card's name is close to “{name}”.")
        return document
    document = Document("Which card?", "depends", footer=provenance(answer.source, ""))
    document.add(f"“{name}” could be:")
    for match in answer.matches:
        document.add("• ", bold(match.face_name), f" ({match.card.faces[match.face].type_line})", joined=True)
    document.offer("Choose the card", _choices(answer.matches, view))
    return document


def _choices(matches: tuple[Match, ...], view: str) -> list[Link]:
    return [
        Link(dotted(match.face_name, _EXTRAS.get(match.card.kind, "")), Request(view, card_key(match)))
        for match in matches
    ]


def _links(answer: CardAnswer, match: Match) -> list[Link]:
    offered = (
        ("Card", "card", True),
        (f"Rulings ({len(answer.rulings)})", "rulings", answer.rulings),
        ("Rules", "cardrules", answer.rules),
        ("Image", "image", _image(match)),
        ("Legality", "legality", match.card.legalities),
    )
    return [Link(label, Request(view, card_key(match))) for label, view, available in offered if available]


def _faces(match: Match) -> list[Face]:
    """The face that was asked for comes first."""
    faces = list(match.card.faces)
    return [faces.pop(match.face), *faces]


def _image(match: Match) -> str | None:
    return next((face.image for face in _faces(match) if face.image), None)


def _add_card(document: Document, answer: CardAnswer, match: Match) -> None:
    for place, face in enumerate(_faces(match)):
        document.add(face.name if place else "", form="heading")
        document.add(face.mana_cost and f"{face.mana_cost}  ", Span(face.type_line, "italic"))
        document.add(face.oracle_text, joined=True)
        size = f"{face.power}/{face.toughness}" if face.power is not None else ""
        loyalty, defense = face.loyalty and f"Loyalty {face.loyalty}", face.defense and f"Defense {face.defense}"
        document.add(bold(dotted(size, loyalty or "", defense or "")), joined=True)
    card = match.card
    facts = [f"{status}: {formats}" for status, formats in _legalities(card, main_only=True)]
    facts += [f"{price} on {answer.source.summary.cards_date}" for price in _prices(card)[:1]]
    document.add(dotted(_EXTRAS.get(card.kind, ""), *facts), form="small")


def _add_rules(document: Document, answer: CardAnswer) -> None:
    document.footer = provenance(answer.source)
    for rule in answer.rules:
        document.add_rule(rule, examples=False)


def _legalities(card: Card, main_only: bool) -> list[tuple[str, str]]:
    """Each status with its formats. A format that the library doesn't mention is unknown, and left out."""
    statuses = dict(card.legalities)
    order = _MAIN_FORMATS if main_only else dict.fromkeys([*_MAIN_FORMATS, *statuses])
    return [
        (label, formats)
        for status, label in _STATUSES.items()
        if not (main_only and status == "not_legal")
        and (formats := ", ".join(_format_name(f) for f in order if statuses.get(f) == status))
    ]


def _format_name(code: str) -> str:
    return _FORMAT_NAMES.get(code) or (code.title() if len(code) > 3 else code.upper())


def _prices(card: Card) -> list[str]:
    prices = dict(card.prices)
    return [form.format(prices[key]) for key, form in (_PRICES | {"tix": "{} tix"}).items() if key in prices]

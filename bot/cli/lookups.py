"""Commands that read the library."""

from typing import Annotated

import typer

from bot import as_json
from bot.assistant import MOST_HITS, Assistant
from bot.cli.output import AsJson, finish
from bot.documents import cards, rules
from bot.home import home
from rulings.records import Kind
from rulings.text import plain

app = typer.Typer()
PANEL = "Look up"


def _complete_card(context: typer.Context, incomplete: str) -> list[str]:
    """The rest of each name, from the word being typed. It has no punctuation, on which a shell might trip."""
    typed = " ".join(map(plain, [*(context.params.get("name") or context.args), incomplete]))
    names = map(plain, Assistant.open(home()).complete_card(typed))
    return [incomplete + name.removeprefix(typed) for name in names if name.startswith(typed)]


Name = Annotated[list[str], typer.Argument(help="A card's name, however spelt.", autocompletion=_complete_card)]
RuleQuery = Annotated[list[str], typer.Argument(help="A number, term or piece of slang: 702.19b, trample, sba.")]


def _card(view: cards.CardView, name: list[str], json: bool) -> None:
    answer = Assistant.open(home()).card(" ".join(name))
    finish(view(answer), as_json.card(answer), json)


@app.command(rich_help_panel=PANEL)
def card(name: Name, json: AsJson = False) -> None:
    """A card, with its rulings and the rules that bear on it."""
    _card(cards.whole, name, json)


@app.command(rich_help_panel=PANEL)
def rulings(
    name: Name,
    words: Annotated[str, typer.Option(help="Only the rulings that match these words.")] = "",
    other: Annotated[str, typer.Option("--with", help="A second card, whose rulings are searched too.")] = "",
    json: AsJson = False,
) -> None:
    """A card's rulings."""
    if words or other:
        search([words], card=[" ".join(name), *filter(None, [other])], limit=25, json=json)
    else:
        _card(cards.rulings, name, json)


@app.command(rich_help_panel=PANEL)
def legality(name: Name, json: AsJson = False) -> None:
    """Where a card is legal, restricted or banned."""
    _card(cards.legality, name, json)


@app.command(rich_help_panel=PANEL)
def price(name: Name, json: AsJson = False) -> None:
    """A card's price at the last sync."""
    _card(cards.price, name, json)


@app.command(rich_help_panel=PANEL)
def rule(query: RuleQuery, json: AsJson = False) -> None:
    """A rule, whole, or a glossary entry."""
    answer = Assistant.open(home()).rule(" ".join(query))
    finish(rules.rule(answer), as_json.rule(answer), json)


@app.command(rich_help_panel=PANEL)
def policy(
    query: Annotated[list[str], typer.Argument(help="A section or its name: IPG 2.1, slow play.")], json: AsJson = False
) -> None:
    """A section of the tournament documents, with its penalty."""
    answer = Assistant.open(home()).policy(" ".join(query))
    finish(rules.rule(answer), as_json.rule(answer), json)


@app.command(rich_help_panel=PANEL)
def history(query: RuleQuery, json: AsJson = False) -> None:
    """How a rule's wording and number have changed."""
    answer = Assistant.open(home()).history(" ".join(query))
    finish(rules.history(answer), as_json.history(answer), json)


@app.command(rich_help_panel=PANEL)
def changes(
    edition: Annotated[str, typer.Argument(help="Its date, or the start of it. By default, the current one.")] = "",
    json: AsJson = False,
) -> None:
    """What is new in an edition of the rules."""
    answer = Assistant.open(home()).changes(edition)
    finish(rules.history(answer), as_json.history(answer), json)


@app.command(rich_help_panel=PANEL)
def search(
    words: Annotated[list[str], typer.Argument(help='Words, mana symbols or "a phrase".')],
    kind: Annotated[Kind | None, typer.Option(case_sensitive=False, help="Only this kind of text.")] = None,
    card: Annotated[list[str] | None, typer.Option(help="Only this card's rulings. Repeat it for a second.")] = None,
    limit: Annotated[int, typer.Option(help=f"How many results, up to {MOST_HITS}.")] = 5,
    json: AsJson = False,
) -> None:
    """Search the rules, glossary, rulings, card text and policy."""
    answer = Assistant.open(home()).search(" ".join(words), kind, card or (), limit)
    finish(rules.search(answer), as_json.search(answer), json)

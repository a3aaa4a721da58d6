"""The bot's account of itself."""

from datetime import date

from bot import __version__
from bot.answers import Source
from bot.documents.model import Document, Link, Request, bold, counted, provenance
from rulings.records import Summary

EXAMPLES = (
    Link("Ask about a board", Request("example")),
    Link("/card llanowar elves", Request("card", "llanowar elves")),
    Link("/rule 702.16b", Request("rule", "702.16b")),
    Link("/search summoning sick", Request("search", "summoning sick")),
)
EXAMPLE_QUESTION = "I cast Lightning Bolt on their Grizzly Bears. Does it die?"
_COMMANDS = (
    ("/card", "a card, with /rulings, /legality and /price for more"),
    ("/rule", "a number, keyword or piece of slang; /history and /changes follow the editions"),
    ("/policy", "tournament rules and penalties"),
    ("/search", "half-remembered words of a rule, ruling or card"),
    ("/house, /nickname", "this server's own rulings and names; moderators start at /settings"),
)
_INLINE = "[[card]], [[?rulings]], [[!image]], [[#legality]], [[$price]] or [[702.19b]]"
_INLINE_OFF = "work only in messages that mention the bot, and in DMs: it has no message content intent."
_CREDIT = (
    "Card data from Scryfall. tablejudge is unofficial Fan Content permitted under the Fan Content Policy. "
    "Not approved or endorsed by Wizards. Portions of the materials used are property of Wizards of the Coast."
)


def holdings(summary: Summary) -> str:
    policy = f", with the {', '.join(summary.policy)}" if summary.policy else ""
    rules = counted(summary.rules, "rule") + (f" of {summary.edition}" if summary.edition else "")
    return f"{counted(summary.cards, 'card')}, {counted(summary.rulings, 'ruling')} and {rules}{policy}."


def help_page(source: Source, reads_messages: bool) -> Document:
    document = Document("How to use tablejudge", footer=provenance(source, ""), links=list(EXAMPLES))
    document.add(bold("/ask"), " plays a situation out and cites each step. You can also mention or message the bot.")
    document.add(EXAMPLE_QUESTION, form="quote", joined=True)
    document.add("⚖️ ", bold("Computed:"), " every way of playing it gives this result.")
    document.add("🔀 ", bold("It depends:"), " a choice or a missing fact decides.", joined=True)
    document.add("📚 ", bold("No verdict:"), " it couldn't be played out, so you get rules and rulings.", joined=True)
    for place, (command, purpose) in enumerate(_COMMANDS):
        document.add(bold(command), f": {purpose}", joined=place > 0)
    document.add(f"In any message: {_INLINE}." if reads_messages else f"{_INLINE} {_INLINE_OFF}")
    document.add("Set private on a command to keep its reply to yourself. The buttons run examples.", form="small")
    return document


def about(source: Source, today: date, last_sync: str, reads_messages: bool) -> Document:
    summary = source.summary
    document = Document(f"tablejudge {__version__}", footer=provenance(source, ""))
    document.add(bold("Library:"), f" {holdings(summary)}")
    if summary.cards_date and not summary.starter:
        age = counted(max(0, (today - date.fromisoformat(summary.cards_date)).days), "day")
        document.add(bold("Cards:"), f" of {summary.cards_date}, {age} old.", joined=True)
    document.add(bold("Sync:"), f" {last_sync}", joined=True)
    document.add(bold("Inline look-ups:"), " available." if reads_messages else f" {_INLINE_OFF}", joined=True)
    document.add(_CREDIT, form="small")
    return document

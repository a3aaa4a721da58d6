from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.answers import Refused
from bot.assistant import MAX_QUERY, MAX_QUESTION, card_key
from bot.documents import cards
from bot.documents.model import Document, Paragraph, Request, Span
from bot.pictures.board import draw_board
from bot.pictures.symbols import SYMBOLS, draw_symbol
from bot.views import addresses, markdown, routes
from rules_core.judgement import Judgement, PermanentView, PlayerView
from rulings.house import Entry, Handbook
from rulings.records import Match
from tests.support.club import BOLT, CARDS, LONG_NAME
from tests.support.rendering import EMOJIS, check_limits, check_view, check_words

AWKWARD = st.lists(
    st.sampled_from(
        [*"*_~`|\\[]()<>#-+. \nab", "704. ", "-# ", "{G}", "{T}", "<@5>", "https://a.test/b_c", "word " * 9]
    ),
    max_size=25,
).map("".join)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*/* and 1+*", r"\*/\* and 1+\*"),
        ("_____ Goblin", r"\_\_\_\_\_ Goblin"),
        ("704. State-Based Actions", r"704\. State-Based Actions"),
        ("[a](b) *c* [d](e)", r"\[a\](b) \*c\* \[d\](e)"),
        ("+1: Draw.\n−2: Discard. See 704.5a.", "+1: Draw.\n−2: Discard. See 704.5a."),
    ],
)
def test_text_that_looks_like_markdown_is_shown_as_written(text, shown):
    assert markdown.pages([Paragraph((Span(text),))], {}, 100) == [shown]
    assert markdown.unescape(shown) == text


@settings(derandomize=True, deadline=None, max_examples=200)
@given(AWKWARD, AWKWARD, st.sampled_from(["bold", "italic", "struck"]), st.sampled_from(["text", "quote", "heading"]))
def test_any_text_is_paged_whole_with_its_markup_intact(first, second, style, form):
    document = Document("")
    document.add(Span(first, style), " ", second, form=form)
    check_words(document.paragraphs, size=120)


def test_every_view_of_a_card_fits_with_the_longest_house_rulings(assistant):
    names = tuple(record["name"] for record in CARDS)
    house = Handbook(Entry("ruling", "{G}*" * 375, names[-10:], "t" * 80, "a" * 100, number=n) for n in range(1, 6))
    for name in ("Lightning Bolt", "Starry Goyf", "Shy Scholar", LONG_NAME):
        key = card_key(Match(assistant.one_card(name)))
        for view in cards.VIEWS:
            check_view(assistant, Request(view, key), house)
    context = routes.Context(assistant, house, EMOJIS, True, "")
    check_limits(routes.render_several(context, [Request("text", name) for name in reversed(names)]))


@pytest.mark.parametrize("view", ["card", "rule", "policy", "history", "search", "ask"])
@pytest.mark.parametrize("filler", ["*", "stomping ", "🐻", "|"])
def test_the_longest_input_fits_and_its_buttons_keep_all_of_it(assistant, view, filler):
    query = (filler * MAX_QUESTION)[: MAX_QUESTION if view == "ask" else MAX_QUERY].strip()
    onward = check_view(assistant, Request(view, query))
    assert view != "ask" or Request("edit", query) in onward


def test_everything_that_an_answer_leads_to_fits(assistant):
    onward = [request for request in check_view(assistant, Request("ask", BOLT)) if request.view != "edit"]
    assert {"steps", "board"} <= {request.view for request in onward}
    for request in onward:
        check_view(assistant, request)


@pytest.mark.parametrize("written", ["something else", "steps|0||↓"])
def test_a_button_that_cant_be_followed_says_what_to_do(written):
    with pytest.raises(Refused, match="again"):
        addresses.request_at(written, "")


def test_each_symbol_is_a_distinct_png_of_emoji_size():
    drawn = {draw_symbol(symbol) for symbol in SYMBOLS}
    assert len(drawn) == len(SYMBOLS)
    assert {Image.open(BytesIO(png)).size for png in drawn} == {(128, 128)}


def test_the_picture_shows_each_fact_and_stays_small_on_a_huge_board():
    bear = PermanentView("Jötun Bear", ("Creature",), "G", "2/2", False, (), 0, "", False)

    def drawn(*battlefield, life=20, graveyard=()):
        return draw_board(
            Judgement(
                "computed", before=(PlayerView("you", life, (), battlefield, {"graveyard": graveyard}, 0, False),)
            )
        )

    changes = ({"tapped": True}, {"counters": (("+1/+1", 2),)}, {"power_toughness": "3/3"}, {"damage": 1})
    pictures = [drawn(bear), drawn(bear, bear), drawn(bear, life=3), drawn(bear, graveyard=("Opt",))]
    pictures += [drawn(bear._replace(**change)) for change in changes]
    assert len(set(pictures)) == len(pictures)
    assert Image.open(BytesIO(drawn(*(bear._replace(damage=n) for n in range(1500))))).height < 1200

import re

from tests.support.club import LONG_NAME, choose, controls, labels, text_of


async def test_a_misspelt_card_comes_with_its_image_rulings_and_their_sources(club):
    reply = (await club.ann.slash(club.table, "card", name="grizly baers")).response
    assert not reply.ephemeral
    assert (reply.embeds[0].title, reply.embeds[0].thumbnail.url) == ("Grizzly Bears", "https://img.test/bears.jpg")
    assert "> It has no abilities at all.\n*Official ruling · 2024-05-06" in text_of(reply)
    assert "destroy it.\n*Scryfall's note" in text_of(reply)


async def test_uploaded_symbols_are_emojis_and_the_others_stay_plain(club):
    assert re.search(
        r"<:mana_t:\d+>: Add <:mana_g:\d+>", text_of(await club.ann.slash(club.table, "card", name="llanowar"))
    )
    assert "{R}" in text_of(await club.ann.slash(club.table, "card", name="Lightning Bolt"))


async def test_the_face_asked_for_comes_first_and_each_face_has_its_image(club):
    reply = (await club.ann.slash(club.table, "card", name="bold moth")).response
    assert (reply.embeds[0].title, "**Shy Scholar**" in text_of(reply)) == ("Bold Moth", True)
    images = (await club.ann.click(reply, label="Image")).response.embeds
    assert [embed.image.url for embed in images] == ["https://img.test/back.jpg", "https://img.test/front.jpg"]


async def test_an_ambiguous_name_offers_a_choice(club):
    reply = (await club.ann.slash(club.table, "card", name="orla")).response
    assert (await choose(club.ann, reply, "Heretic")).response.embeds[0].title == "Orla, Heretic Baker"


async def test_a_miss_and_a_private_look_up_are_shown_only_to_the_asker(club):
    missed = await club.ann.slash(club.table, "card", name="@everyone zzqx")
    assert missed.ephemeral
    assert "No such card" in text_of(missed)
    assert (await club.ann.slash(club.table, "rule", query="100.1", private=True)).ephemeral


async def test_a_name_too_long_for_a_choice_still_completes_and_finds_its_card(club):
    [choice] = await club.ann.autocomplete(club.table, "card", "name", "the very very")
    assert max(len(choice["name"]), len(choice["value"])) <= 100
    assert (await club.ann.slash(club.table, "card", name=choice["value"])).response.embeds[0].title == LONG_NAME


async def test_legality_and_price_say_what_the_library_knows(club):
    legality = text_of(await club.ann.slash(club.table, "legality", name="lightning bolt"))
    for line in ("**Banned:** Historic", "**Restricted:** Vintage", "**Legal:** Modern", "**Not legal:** Standard"):
        assert line in legality
    assert "Legacy" not in legality
    price = text_of(await club.ann.slash(club.table, "price", name="lightning bolt"))
    assert re.search(r"\$1\.25 · €0\.90\*\*\s+\*Scryfall's prices of \d{4}-\d\d-\d\d", price)
    assert "no price" in text_of(await club.ann.slash(club.table, "price", name="mountain"))


async def test_a_rule_comes_whole_with_its_edition_and_its_references_can_be_followed(club):
    reply = (await club.ann.slash(club.table, "rule", query="CR 100.1.")).response
    for part in ("**100.1a**", "> *Example:* Ann and Bo", "**100.1b**", "Comprehensive Rules of 2025-03-01"):
        assert part in text_of(reply)
    assert "flattens whatever" in text_of(await choose(club.ann, reply, "702.2"))
    assert "100.3" in text_of(await club.ann.slash(club.table, "rule", query="100.2"))
    assert "702.2" in str(await club.ann.autocomplete(club.table, "rule", "query", "702"))


async def test_history_and_changes_show_the_old_number_and_the_words_that_changed(club):
    rule = (await club.ann.slash(club.table, "rule", query="702.2b")).response
    for reply in (
        await club.ann.click(rule, label="History"),
        await club.ann.slash(club.table, "history", query="702.2b"),
        await club.ann.slash(club.table, "changes"),
    ):
        assert "702.7b → 702.2b" in text_of(reply)
        assert "flattens ~~anything that~~ **whatever** stands" in text_of(reply)
    assert "Saved editions: " in text_of(await club.ann.slash(club.table, "changes", edition="1999"))
    assert [c["value"] for c in await club.ann.autocomplete(club.table, "changes", "edition", "2024")] == ["2024-01-01"]


async def test_policy_gives_the_penalty_and_the_documents_date(club):
    [choice] = await club.ann.autocomplete(club.table, "policy", "query", "slow")
    reply = text_of(await club.ann.slash(club.table, "policy", query=choice["value"]))
    assert "**Penalty:** Warning" in reply
    assert "Infraction Procedure Guide of 2025-04-02" in reply


async def test_search_marks_the_match_can_be_limited_and_opens_its_results(club):
    reply = (await club.ann.slash(club.table, "search", words="flatens whatever")).response
    assert "**flattens" in text_of(reply)
    assert "702.2b" in (await choose(club.ann, reply, "702.2b")).response.embeds[0].title
    cards_only = text_of(await club.ann.slash(club.table, "search", words="stomping", kind="card"))
    assert ("Starry Goyf" in cards_only, "Rule 702" in cards_only) == (True, False)


async def test_rulings_can_be_searched_within_a_card_or_between_two(club):
    within = text_of(await club.ann.slash(club.table, "rulings", name="grizzly bears", words="abilities"))
    assert ("**abilities**" in within, "destroy" in within) == (True, False)
    between = text_of(await club.ann.slash(club.table, "rulings", name="lightning bolt", **{"with": "grizzly bears"}))
    assert between.index("enough damage") < between.index("no abilities")


async def test_turning_a_public_page_leaves_it_alone_and_a_private_page_turns_in_place(club):
    public = (await club.ann.slash(club.table, "rulings", name="starry goyf")).response
    first_page = text_of(public)
    own = (await club.bo.click(public, label="Next")).response
    assert (own.ephemeral, text_of(public)) == (True, first_page)
    assert labels(own)[1].startswith("2 / ")
    await club.restart()
    assert (await club.bo.click(own, label="Next")).response.id == own.id
    assert labels(own)[1].startswith("3 / ")
    await choose(club.bo, own, "1: ")
    assert text_of(own) == first_page


async def test_every_example_in_help_runs(club, warm_core):
    page = (await club.ann.slash(club.table, "help")).response
    assert len(controls(page)) == 4
    titles = [(await club.ann.click(page, label=label)).response.embeds[0].title for label in labels(page)]
    assert titles[0].startswith("⚖️ Yes")
    assert titles[1] == "Llanowar Elves"


async def test_a_look_up_that_went_to_the_wrong_command_is_still_answered(club):
    assert "flattens whatever" in text_of(await club.ann.slash(club.table, "card", name="702.2b"))
    assert "flattens whatever" in text_of(await club.reply_to(club.ann, "[[stomping]]"))
    assert "Elf Druid" in text_of(await club.ann.slash(club.table, "rule", query="llanowar elves"))
    missed = (await club.ann.slash(club.table, "rule", query="who flattens whatever")).response
    assert "Rule 702.2b" in text_of(await club.ann.click(missed, label="Search for it"))


async def test_a_question_that_only_asks_for_a_look_up_gets_it_with_buttons_that_work(club):
    reply = (await club.ann.slash(club.table, "ask", question="Rulings on Starry Goyf?")).response
    assert "Count number" in text_of(await club.ann.click(reply, label="Next"))


async def test_policy_offers_its_sections_before_anything_is_typed(club):
    assert "IPG 2.2" in [choice["value"] for choice in await club.ann.autocomplete(club.table, "policy", "query", "")]

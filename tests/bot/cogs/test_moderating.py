import pytest

from tests.support.club import BOLT, text_of


async def add(club, text="Bears may be proxied.", **about):
    return await club.owner.slash(club.table, "house add", text=text, **about or {"cards": "grizly bears"})


async def test_a_house_ruling_shows_beside_the_official_ones_with_its_author(club):
    await add(club)
    await add(club, "Stomp gently.", topic="Stomping")
    card = text_of(await club.ann.slash(club.table, "card", name="Grizzly Bears"))
    assert card.index("no abilities at all") < card.index("not official") < card.index("Bears may be proxied.")
    assert "House ruling #1 on Grizzly Bears · olga · 20" in card
    rule = text_of(await club.ann.slash(club.table, "rule", query="702.2b"))
    assert rule.index("flattens") < rule.index("Stomp gently.")
    assert "proxied" in text_of(await club.ann.slash(club.table, "search", words="proxied bears"))


async def test_a_ruling_is_edited_listed_and_removed_and_its_history_remains(club):
    await club.appoint_judges()
    await add(club)
    [choice] = await club.judge.autocomplete(club.table, "house edit", "ruling", "prox")
    form = await club.judge.slash(club.table, "house edit", ruling=choice["value"])
    await club.judge.submit_modal(form, {"text": "No proxies.", "cards": "Grizzly Bears; Mountain", "topic": ""})
    assert "No proxies.\n*House ruling #1 on Grizzly Bears, Mountain · jo" in text_of(
        await club.ann.slash(club.table, "house list")
    )
    await club.owner.slash(club.table, "house remove", ruling="1")
    assert "none yet" in text_of(await club.ann.slash(club.table, "house list"))
    history = text_of(await club.judge.slash(club.table, "house history", ruling="#1"))
    assert history.index("Removed by olga") < history.index("Edited by jo") < history.index("Bears may be proxied.")


async def test_a_ruling_that_cant_be_stored_says_why(club):
    refusal = text_of(await add(club, "Long labour.", cards="orla"))
    assert ("Did you mean Orla" in refusal, "Long labour." in refusal) == (True, True)
    assert "needs a card or a topic" in text_of(await add(club, topic="?"))
    await add(club)
    assert "already has that" in text_of(await add(club))


async def test_a_nickname_works_in_look_ups_and_questions_and_never_hides_a_real_card(club, warm_core):
    await club.owner.slash(club.table, "nickname add", nickname="Big Ted", card="llanowar elves")
    await club.owner.slash(club.table, "nickname edit", nickname="big ted", card="grizzly bears")
    assert "server's own nickname" in text_of(await club.reply_to(club.ann, "[[BIG TED]]"))
    answer = await club.ann.slash(club.table, "ask", question=BOLT.replace("Grizzly Bears", "big ted"))
    assert "⚖️ Yes. Grizzly Bears" in text_of(answer)
    assert "Llanowar Elves" in text_of(await club.owner.slash(club.table, "nickname history", nickname="big ted"))
    refusal = await club.owner.slash(club.table, "nickname add", nickname="mountain", card="grizzly bears")
    assert "name of the card Mountain" in text_of(refusal)
    await club.owner.slash(club.table, "nickname remove", nickname="Big Ted")
    assert "none yet" in text_of(await club.ann.slash(club.table, "nickname list"))


async def test_a_player_can_change_nothing_even_where_admins_offer_them_the_command(club):
    await add(club)
    settings = next(command for command in await club.env.bot.tree.fetch_commands() if command.name == "settings")
    club.guild.set_command_permissions(settings, {club.ann: True})
    for command, options in (
        ("house add", {"text": "Mine.", "topic": "me"}),
        ("house edit", {"ruling": "1"}),
        ("house remove", {"ruling": "1"}),
        ("house history", {}),
        ("house export", {}),
        ("house import", {"file": ("a.csv", b"topic,text\nme,Mine.")}),
        ("house erase", {}),
        ("nickname add", {"nickname": "ted", "card": "Mountain"}),
        ("settings private", {"on": True}),
        ("settings judge-role", {"role": club.judge_role}),
    ):
        assert "Manage Server" in text_of(await club.ann.slash(club.table, command, **options)), command
    assert "House rulings (1)" in text_of(await club.ann.slash(club.table, "house list"))


async def test_one_server_never_sees_or_changes_anothers_data(club):
    await add(club)
    await club.owner.slash(club.table, "nickname add", nickname="zorp", card="grizzly bears")
    other = club.env.create_guild("Elsewhere")
    there, boss = other.create_text_channel("general"), club.manager_of(other, "boss")
    await club.env.settle()
    assert "proxied" not in text_of(await boss.slash(there, "card", name="Grizzly Bears"))
    assert await boss.autocomplete(there, "house remove", "ruling", "") == []
    assert await boss.autocomplete(there, "card", "name", "zorp") == []
    assert "has no ruling" in text_of(await boss.slash(there, "house remove", ruling="1"))
    assert "Nothing has been recorded" in text_of(await boss.slash(there, "house history", ruling="1"))
    await boss.click((await boss.slash(there, "house erase")).response, label="Erase everything")
    assert "proxied" in text_of(await club.ann.slash(club.table, "card", name="zorp"))


@pytest.mark.parametrize("form", ["csv", "json"])
async def test_an_export_restores_a_server_after_it_is_erased(club, form):
    await add(club, '=1+1, "quoted"', cards="Jötun Grunt | Orla, Heretic Baker")
    await club.owner.slash(club.table, "nickname add", nickname="ted", card="grizzly bears")
    before = text_of(await club.ann.slash(club.table, "house list"))
    exported = await club.owner.slash(club.table, "house export", format=form)
    [file] = [file for message in (exported.response, *exported.followups) if message for file in message.attachments]
    await club.owner.click((await club.owner.slash(club.table, "house erase")).response, label="Erase everything")
    assert "Nothing has been recorded" in text_of(await club.owner.slash(club.table, "house history"))
    upload = (file.filename, await file.read())
    assert "Imported 2 rows." in text_of(await club.owner.slash(club.table, "house import", file=upload))
    assert text_of(await club.ann.slash(club.table, "house list")) == before
    assert "Imported 0 rows." in text_of(await club.owner.slash(club.table, "house import", file=upload))


async def test_an_import_with_a_bad_row_names_it_and_stores_nothing(club):
    file = ("rulings.csv", b"cards;text\nMountain;Fine.\nMuontain;Not fine.\n")
    assert "Row 3: No card is called" in text_of(await club.owner.slash(club.table, "house import", file=file))
    assert "none yet" in text_of(await club.ann.slash(club.table, "house list"))


async def test_private_by_default_can_be_overridden_by_the_asker(club):
    await club.owner.slash(club.table, "settings private", on=True)
    assert "private by default" in text_of(await club.owner.slash(club.table, "settings show"))
    assert (await club.ann.slash(club.table, "card", name="Mountain")).ephemeral
    assert not (await club.ann.slash(club.table, "card", name="Mountain", private=False)).ephemeral


async def test_the_judge_role_cant_be_everyone(club):
    refusal = await club.owner.slash(club.table, "settings judge-role", role=club.guild.default_role)
    assert "Everyone has that role" in text_of(refusal)


async def test_a_ruling_can_be_chosen_by_words_that_no_other_has(club):
    await add(club)
    await add(club, "Bears need sleeves.")
    assert "or has several" in text_of(await club.owner.slash(club.table, "house remove", ruling="bears"))
    assert "Removed\n> Bears need sleeves." in text_of(
        await club.owner.slash(club.table, "house remove", ruling="sleeve")
    )

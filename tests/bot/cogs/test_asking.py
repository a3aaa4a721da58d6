from io import BytesIO

import pytest
from PIL import Image

from tests.support.club import BOLT, OPEN_CHOICE, choose, labels, text_of

pytestmark = pytest.mark.usefixtures("warm_core")


async def test_the_three_statuses_differ_in_sign_and_colour_and_the_verdict_comes_first(club):
    questions = (BOLT, OPEN_CHOICE, "Is stomping any good against a wizard's hat?")
    embeds = [(await club.ann.slash(club.table, "ask", question=q)).response.embeds[0] for q in questions]
    assert [embed.title.split()[:2] for embed in embeds] == [["⚖️", "Yes."], ["🔀", "It"], ["📚", "No"]]
    assert len({embed.colour.value for embed in embeds}) == 3
    assert "(704.5g" in embeds[0].description
    assert "702.2" in embeds[2].description


async def test_the_buttons_work_for_anyone_after_a_restart_and_leave_the_answer_alone(club):
    answer = (await club.ann.slash(club.table, "ask", question=BOLT)).response
    before = text_of(answer)
    await club.restart()
    steps = await club.bo.click(answer, label="All steps")
    assert (steps.ephemeral, "Turn 1" in text_of(steps), text_of(answer)) == (True, True, before)
    [picture] = (await club.bo.click(answer, label="Board")).response.attachments
    assert Image.open(BytesIO(await picture.read())).format == "PNG"


async def test_a_branch_of_a_depends_can_be_opened(club):
    answer = (await club.ann.slash(club.table, "ask", question=OPEN_CHOICE)).response
    branch = (await choose(club.ann, answer, "Llanowar Elves")).response
    assert branch.embeds[0].title.startswith("🔀 No.")
    assert "sacrifice Llanowar Elves" in text_of(await club.ann.click(branch, label="All steps"))


async def test_an_unclear_name_gets_no_verdict_until_the_card_is_chosen(club):
    answer = (await club.ann.slash(club.table, "ask", question=BOLT.replace("Grizzly Bears", "[[Orla]]"))).response
    assert answer.embeds[0].title.startswith("📚")
    assert (await choose(club.ann, answer, "Heretic")).response.embeds[0].title.startswith("⚖️ Yes. Orla, Heretic")


async def test_a_question_can_be_edited_and_a_private_one_stays_private(club):
    answer = (await club.ann.slash(club.table, "ask", question=BOLT, private=True)).response
    form = await club.ann.click(answer, label="Edit question")
    assert BOLT in str(form.modal)
    edited = await club.ann.submit_modal(form, {"question": BOLT.replace("Grizzly Bears", "Llanowar\nElves")})
    assert (edited.ephemeral, "Llanowar Elves" in edited.response.embeds[0].title) == (True, True)


async def test_a_messages_menu_a_mention_and_a_direct_message_all_ask(club):
    said = await club.bo.send(club.table, BOLT)
    assert "⚖️ Yes" in text_of(await club.ann.context_menu(club.table, "Ask the judge", said))
    assert "⚖️ Yes" in text_of(await club.reply_to(club.ann, f"{club.env.bot.user.mention}, {BOLT}"))
    await club.ann.send_dm(BOLT)
    assert "⚖️ Yes" in text_of(club.ann.user.dm_channel.last_message)


async def test_a_question_past_the_limit_is_refused_with_the_limit(club):
    said = await club.bo.send(club.table, "why " * 480)
    assert "at most 1,800 characters" in text_of(await club.ann.context_menu(club.table, "Ask the judge", said))


async def ask_a_judge(club, **options):
    await club.appoint_judges()
    answer = (await club.ann.slash(club.table, "ask", question=BOLT, **options)).response
    assert "Sent to the judges" in text_of(await club.ann.click(answer, label="Ask a judge"))
    return answer, club.desk.last_message


async def test_ask_a_judge_is_only_offered_once_there_is_a_judge_channel(club):
    assert "Ask a judge" not in labels((await club.ann.slash(club.table, "ask", question=BOLT)).response)


async def test_a_judges_reply_reaches_the_asker_and_can_become_a_house_ruling(club):
    _, referral = await ask_a_judge(club)
    assert all(part in text_of(referral) for part in (BOLT, "⚖️ Yes", club.ann.mention))
    await club.restart()
    ruling = "1. It dies: 3 > 2.\n\nA */* with {G} would too."
    copy = (await club.judge.submit_modal(await club.judge.click(referral, label="Reply"), {"text": ruling})).response
    for received in (club.ann.user.dm_channel.last_message, club.table.last_message):
        assert ("jo answers" in text_of(received), "It dies" in text_of(received)) == (True, True)
    assert "judge role" in text_of(await club.bo.click(copy, label="Save as a house ruling"))
    form = await club.judge.click(copy, label="Save as a house ruling")
    filled = {
        label["component"]["custom_id"]: label["component"].get("value", "") for label in form.modal["components"]
    }
    assert filled == {"text": ruling, "cards": "Lightning Bolt | Grizzly Bears", "topic": ""}
    await club.judge.submit_modal(form, filled)
    answer = text_of(await club.bo.slash(club.table, "ask", question=BOLT))
    assert answer.index("⚖️ Yes") < answer.index("not official") < answer.index("It dies: 3")


async def test_the_reply_to_a_private_question_stays_out_of_its_channel(club):
    _, referral = await ask_a_judge(club, private=True)
    await club.judge.submit_modal(await club.judge.click(referral, label="Reply"), {"text": "Quietly, yes."})
    assert "Quietly" in text_of(club.ann.user.dm_channel.last_message)
    assert not any("Quietly" in text_of(message) for message in club.table.history())


async def test_only_a_judge_may_reply_and_that_is_checked_again_on_submitting(club):
    _, referral = await ask_a_judge(club)
    assert (await club.bo.click(referral, label="Reply")).modal is None
    form = await club.judge.click(referral, label="Reply")
    await club.owner.slash(club.table, "settings judge-role")
    assert "judge role" in text_of(await club.judge.submit_modal(form, {"text": "No."}))


async def test_ask_a_judge_is_limited_for_each_user(club):
    answer, _ = await ask_a_judge(club)
    replies = [text_of(await club.ann.click(answer, label="Ask a judge")) for _ in range(3)]
    assert ["Sent" in reply for reply in replies] == [True, True, False]
    assert "Sent" in text_of(await club.bo.click(answer, label="Ask a judge"))


async def test_a_judge_channel_that_refuses_the_bot_is_explained(club):
    answer, _ = await ask_a_judge(club)
    club.env.inject_error("POST", f"/channels/{club.desk.id}/messages", status=403, code=50013)
    assert "not allowed to post" in text_of(await club.bo.click(answer, label="Ask a judge"))


async def test_a_card_that_a_question_names_can_be_looked_up_from_its_answer(club):
    answer = (await club.ann.slash(club.table, "ask", question=BOLT)).response
    assert "3 damage to any target" in text_of(await choose(club.bo, answer, "Lightning Bolt"))

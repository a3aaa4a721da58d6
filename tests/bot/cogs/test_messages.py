import discord
import pytest

from bot.cogs.messages import look_ups
from tests.support.club import choose, open_club, text_of


async def test_each_kind_of_look_up_is_answered_in_one_reply_that_pings_no_one(club):
    typed = "[[llanowar elves]] [[?grizzly bears]] [[!bold moth]] [[#lightning bolt]] [[$lightning bolt]] [[702.2b]]"
    reply = await club.reply_to(club.ann, typed)
    for part in ("Elf Druid", "no abilities at all", "**Banned:** Historic", "$1.25", "flattens whatever"):
        assert part in text_of(reply)
    assert len([embed for embed in reply.embeds if embed.image.url]) == 2
    assert reply.mentions == []
    assert (await choose(club.bo, reply, "Grizzly Bears: rulings")).ephemeral


async def test_many_long_look_ups_still_fit_and_say_what_was_left_out(club):
    reply = await club.reply_to(
        club.ann, "[[?starry goyf]] [[100]] [[702]] " + "".join(f"[[zq{n}x]]" for n in range(9))
    )
    assert ("There is more" in text_of(reply), "Only the first 8" in text_of(reply)) == (True, True)


@pytest.mark.parametrize(
    "text", ["`[[Mountain]]`", "```py\nx[[Mountain]]\n```", "``a ` [[Mountain]]``", "||[[Mountain]]||", "[[ ]]", "[a]"]
)
def test_code_spoilers_and_empty_brackets_are_not_look_ups(text):
    assert look_ups(text) == []


def test_a_repeat_and_a_set_code_are_dropped():
    assert [request.query for request in look_ups("[[Mountain|M21]] `x` [[ Mountain ]]")] == ["Mountain"]


async def test_other_bots_and_ordinary_talk_are_ignored(club):
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert await club.reply_to(robot, "[[Mountain]]") is None
    assert await club.reply_to(club.ann, "Does Lightning Bolt kill it?") is None


async def test_inline_look_ups_follow_the_servers_settings(club):
    await club.owner.slash(club.table, "settings inline", on=False)
    assert "off, except in #judges" in text_of(
        await club.owner.slash(club.table, "settings inline", on=True, channel=club.desk)
    )
    assert await club.reply_to(club.ann, "[[Mountain]]") is None
    assert "Basic Land" in text_of(await club.reply_to(club.ann, "[[Mountain]]", club.desk))


async def test_without_message_content_a_mention_still_looks_up_and_the_bot_says_what_is_off(home, database):
    async with open_club(home, database, reads_messages=False) as club:
        assert await club.reply_to(club.ann, "[[Mountain]]") is None
        assert "Basic Land" in text_of(await club.reply_to(club.ann, f"{club.env.bot.user.mention} [[Mountain]]"))
        for command in ("about", "help"):
            assert "no message content intent" in text_of(await club.ann.slash(club.table, command))


@pytest.mark.parametrize(
    ("lacking", "expected"),
    [("embed_links", "Embed Links permission"), ("read_message_history", "Basic Land"), ("send_messages", None)],
)
async def test_a_missing_channel_permission_is_worked_around_or_named(club, lacking, expected):
    channel = club.guild.create_text_channel(
        "strict", overwrites={club.env.bot.user: discord.PermissionOverwrite(**{lacking: False})}
    )
    await club.env.settle()
    reply = await club.reply_to(club.ann, "[[Mountain]]", channel)
    assert reply is None if expected is None else expected in text_of(reply)

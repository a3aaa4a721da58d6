"""The real `tablejudge run`, in its own process, against Discord, Scryfall and Wizards on loopback."""

import asyncio
import json
import socket
import sys
from contextlib import closing

import jsonschema
import pytest

from bot.pictures.symbols import SYMBOLS
from tests.support.club import BOLT, CARDS
from tests.support.discord_server import MESSAGE_CONTENT_INTENT, TOKEN, DiscordServer, command
from tests.support.sources import SourceServer, card, shared

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")


async def title(discord, name, /, **options):
    return (await discord.interact(command(name, **options), by=discord.next_number()))["embeds"][0].get("title")


async def until(holds):
    async with asyncio.timeout(120):
        while not await holds():
            await asyncio.sleep(0.05)


async def test_the_bot_syncs_answers_rides_out_a_dropped_gateway_and_stops_cleanly(tmp_path):
    with closing(SourceServer()) as web:
        web.publish(CARDS, "2025-03-02")
        sources = {"scryfall_url": web.url, "rules_url": f"{web.url}/rules", "policy_url": f"{web.url}/policy"}
        async with DiscordServer() as discord, discord.running_bot(tmp_path, sync_hours=0.0003, **sources) as bot:
            await discord.until_connected(bot)

            async def has(name):
                found = await title(discord, "card", name=name)
                assert found, "a request failed while the library was swapped"
                return found == name

            await until(lambda: has("Starry Goyf"))
            assert await title(discord, "rule", query="702.2b") == "702.2b · Stomping"
            answer = await discord.interact(command("ask", question=BOLT))
            assert answer["embeds"][0]["title"].startswith("⚖️ Yes.")
            assert answer["allowed_mentions"] == {"parse": []}

            web.publish([*CARDS, card("Late Arrival")], "2025-03-03")
            await until(lambda: has("Late Arrival"))
            assert "succeeded" in str(await discord.interact(command("about")))

            await discord.drop_gateway(4000)
            await discord.until_connected(bot)
            assert [greeting["op"] for greeting in discord.greetings] == [2, 6]
            assert (await discord.click(answer, "All steps"))["embeds"][0]["title"] == "All steps"

            for elsewhere in (None, "555"):  # installed by a user: in a group chat, and in a server without the bot
                reply = await discord.interact(command("card", name="mountain"), guild=elsewhere)
                assert reply["embeds"][0]["title"] == "Mountain"

            async def uploaded():
                return len(discord.emojis) == len(SYMBOLS)

            await until(uploaded)
            bot.terminate()
            assert await bot.wait() == 0
    log = (tmp_path / "log").read_text()
    assert "discord.com/oauth2/authorize?client_id=900" in log
    assert not any(text in log for text in (TOKEN, BOLT, "Traceback"))
    installs = {each["name"]: each["integration_types"] for each in discord.commands}
    assert (installs["ask"], installs["Ask the judge"], installs["house"]) == ([0, 1], [0, 1], [0])


async def test_a_refused_intent_is_done_without_and_a_process_takes_only_its_own_shards(tmp_path):
    async with (
        DiscordServer(grants_content=False) as discord,
        discord.running_bot(tmp_path, shard_count=4, shards="2") as bot,
    ):
        await discord.until_connected(bot)
        greetings = [greeting["d"] for greeting in discord.greetings]
        assert [(bool(d["intents"] & MESSAGE_CONTENT_INTENT), d["shard"]) for d in greetings] == [
            (True, [2, 4]),
            (False, [2, 4]),
        ]
        reply = await discord.interact(command("card", name="Grizzly Bears"))
        assert "Starter set" in reply["embeds"][0]["footer"]["text"]
        assert discord.commands == []  # the process with shard 0 registers them
    assert "Message Content intent is off" in (tmp_path / "log").read_text()


@pytest.mark.parametrize(("token", "message"), [("", "Set DISCORD_TOKEN"), ("wrong", "Discord refused DISCORD_TOKEN")])
async def test_a_missing_or_refused_token_gets_one_line(tmp_path, token, message):
    async with DiscordServer() as discord, discord.running_bot(tmp_path, token) as bot:
        assert await bot.wait() == 2
    [line] = (tmp_path / "log").read_text().splitlines()
    assert line.startswith(message)


async def test_a_discord_that_is_down_at_the_start_gets_one_line(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        async with DiscordServer() as discord, discord.running_bot(tmp_path, discord_url=address) as bot:
            assert await bot.wait() == 2
    [line] = (tmp_path / "log").read_text().splitlines()
    assert line.startswith("Couldn't connect to Discord")


async def test_the_commands_meet_discords_published_schema(club):
    specification = json.loads(shared("wire/discord-openapi.json").read_text())
    schema = {"$ref": "#/components/schemas/ApplicationCommandUpdateRequest", "components": specification["components"]}
    tree = club.env.bot.tree
    for each in tree.get_commands():
        sent = each.to_dict(tree)
        assert "…" not in str(sent)  # discord.py's stand-in for a missing description
        jsonschema.Draft202012Validator(schema).validate(sent)

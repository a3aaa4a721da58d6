"""What is at a limit is taken, and one more is refused, through each way in."""

import json
from contextlib import closing

import pytest

from bot.assistant import Assistant
from bot.batch import reply_to
from bot.home import home as starter_home
from tests.support.discord_server import ROOT, DiscordServer
from tests.support.limits import LIMITS, as_arguments, as_interaction
from tests.support.sources import SourceServer


def misjudged(replies):
    """Of the replies, by limit and size, those that refuse what is allowed or don't refuse what isn't."""
    assert replies
    return [
        (limit.name, size, reply[:200])
        for (limit, size), reply in replies.items()
        if (limit.refusal in reply) != (size > limit.most) or "went wrong" in reply
    ]


@pytest.fixture(scope="module")
def inputs():
    return {(limit, size): limit.make(size) for limit in LIMITS for size in (limit.most, limit.most + 1)}


def test_in_batch(inputs):
    assistant = Assistant.open(starter_home())
    replies = {case: json.dumps(reply_to(assistant, made.batch)) for case, made in inputs.items() if made.batch}
    assert misjudged(replies) == []


def test_in_the_terminal(inputs, run, monkeypatch, tmp_path_factory):
    replies = {}
    for case, made in inputs.items():
        folder = tmp_path_factory.mktemp("input")
        monkeypatch.setenv("TABLEJUDGE_HOME", str(folder / "home"))
        replies[case] = run(*as_arguments(made.terminal, folder))[1].replace(" │ │", "")
    assert misjudged(replies) == []


async def test_in_discord(inputs, tmp_path):
    replies = {}
    with closing(SourceServer()) as web:
        async with DiscordServer() as discord, discord.running_bot(tmp_path) as bot:
            await discord.until_connected(bot)
            for case, made in inputs.items():
                if made.discord:
                    reply = await discord.interact(as_interaction(made.discord, web), by=discord.next_number())
                    replies[case] = json.dumps(reply)
    assert misjudged(replies) == []


def test_a_download_that_is_too_large_stops_the_sync(run, monkeypatch, tmp_path):
    with closing(SourceServer()) as web:
        web.files["/rules"] = web.files["/rules"].ljust(30_000_001)
        monkeypatch.setenv("TABLEJUDGE_HOME", str(tmp_path))
        for name, path in (("SCRYFALL", ""), ("RULES", "/rules"), ("POLICY", "/policy")):
            monkeypatch.setenv(f"TABLEJUDGE_{name}_URL", web.url + path)
        status, printed = run("sync")
    assert (status, "over 30 MB" in printed) == (2, True)


def test_the_manual_states_each_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    assert [limit.name for limit in LIMITS if f" {limit.most:,} " not in page] == []

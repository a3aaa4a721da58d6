"""Discord's HTTP API and gateway on loopback, for the real `tablejudge run` to connect to."""

import asyncio
import itertools
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web

ROOT = Path(__file__).resolve().parents[2]
TOKEN, APPLICATION, GUILD, CHANNEL = "a-token-that-must-stay-secret", "900", str(1 << 40), "30"
MESSAGE_CONTENT_FLAG, MESSAGE_CONTENT_INTENT = 1 << 19, 1 << 15
DEFERRED = (5, 6)


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def command(name, focused=None, /, **options):
    """The data of a slash command, such as "house add". With `focused`, it is being typed."""
    top, *below = name.split()
    given = [
        {"name": key, "type": 5 if isinstance(value, bool) else 3, "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    return {
        "id": "1",
        "name": top,
        "type": 1,
        "options": [{"name": below[0], "type": 1, "options": given}] if below else given,
    }


def _reply(value, status=200):
    # discord.py only parses a reply whose content type is exactly this.
    return web.Response(body=json.dumps(value).encode(), status=status, content_type="application/json")


def _message(**fields):
    blank = {"content": "", "attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "type": 0}
    flags = {"pinned": False, "mention_everyone": False, "tts": False, "edited_timestamp": None}
    return {"id": "77", "channel_id": CHANNEL, "author": user(APPLICATION)} | blank | flags | fields


class DiscordServer:
    """`flags` are the application's. Unless `grants_content`, asking for message content closes the gateway."""

    def __init__(self, flags=MESSAGE_CONTENT_FLAG, grants_content=True):
        self.flags, self.grants_content = flags, grants_content
        self.commands, self.emojis, self.greetings, self.sockets = [], [], [], []
        self.connected = asyncio.Event()
        self.on_first_response = lambda number: None
        self._numbers, self._sequence, self._waiting = itertools.count(1), itertools.count(1), {}

    async def __aenter__(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_post("/api/interactions/{number}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/webhooks/{application}/{number}{rest:.*}", self._webhook)
        app.router.add_route("*", "/api/{path:.*}", self._account)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.gateway = f"{self.url.replace('http', 'ws')}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @asynccontextmanager
    async def running_bot(self, home, token=TOKEN, **settings):
        """The process of `tablejudge run`, which logs to `home / "log"`. It doesn't sync unless told from where."""
        settings = {"home": home, "discord_url": f"{self.url}/api", "gateway_url": self.gateway} | (
            {"sync_hours": 0} | settings
        )
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TABLEJUDGE_")}
        environment |= {f"TABLEJUDGE_{name.upper()}": str(value) for name, value in settings.items()}
        with (home / "log").open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "run"),
                env=environment | {"DISCORD_TOKEN": token},
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    async def until_connected(self, process):
        waits = [asyncio.ensure_future(wait) for wait in (self.connected.wait(), process.wait())]
        await asyncio.wait(waits, timeout=120, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        assert self.connected.is_set(), "the bot didn't connect: see its log"

    async def drop_gateway(self, code):
        self.connected.clear()
        await self.sockets.pop().close(code=code)

    async def interact(self, data, by=5, guild=GUILD, message=None, number=None):
        """Send an interaction, and return the data of the reply that completes it."""
        number = number or self.next_number()
        typing = any(option.get("focused") for top in data.get("options", ()) for option in top.get("options", [top]))
        interaction = {
            "id": str(number),
            "token": str(number),
            "type": 3 if message else 4 if typing else 2,
            "application_id": APPLICATION,
            "version": 1,
            "attachment_size_limit": 10_000_000,
            "data": data,
        }
        if guild:
            member = {"user": user(by), "roles": [], "permissions": str(1 << 5), "flags": 0}
            interaction |= {"guild_id": guild, "member": member, "channel": {"id": CHANNEL, "type": 0} | _CHANNEL}
        else:
            group = {"id": "31", "type": 3, "recipients": [user(by)], "owner_id": str(by)}
            interaction |= {"user": user(by), "channel": group, "context": 2}
        interaction["authorizing_integration_owners"] = {"0": GUILD} if guild == GUILD else {"1": str(by)}
        if message:
            interaction["message"] = _message(embeds=message["embeds"], flags=message.get("flags", 0))
        self._waiting[number] = reply = asyncio.get_running_loop().create_future()
        try:
            await self._dispatch(self.sockets[-1], "INTERACTION_CREATE", interaction)
            async with asyncio.timeout(60):
                return await reply
        finally:
            del self._waiting[number]

    def next_number(self):
        return next(self._numbers)

    async def click(self, message, label, **who):
        [custom_id] = [
            c["custom_id"] for row in message["components"] for c in row["components"] if c.get("label") == label
        ]
        return await self.interact({"custom_id": custom_id, "component_type": 2}, message=message, **who)

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            packet = frame.json()
            if packet["op"] == 1:
                await socket.send_json({"op": 11})
                continue
            self.greetings.append(packet)
            if packet["op"] == 6:
                await self._dispatch(socket, "RESUMED", {})
            elif packet["d"]["intents"] & MESSAGE_CONTENT_INTENT and not self.grants_content:
                await socket.close(code=4014)
                break
            else:
                ready = {"user": user(APPLICATION), "guilds": [{"id": GUILD, "unavailable": True}], "session_id": "s"}
                ready |= {"resume_gateway_url": self.gateway, "shard": packet["d"].get("shard", [0, 1])}
                await self._dispatch(socket, "READY", ready | {"application": {"id": APPLICATION, "flags": self.flags}})
                await self._dispatch(socket, "GUILD_CREATE", {"id": GUILD, "name": "Club", "member_count": 2})
            self.sockets.append(socket)
            self.connected.set()
        return socket

    async def _account(self, request):
        path = request.match_info["path"]
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _reply({"message": "401: Unauthorized", "code": 0}, 401)
        if path.endswith("/commands"):
            self.commands = await request.json()
            return _reply([])
        if path.endswith("/emojis") and request.method == "POST":
            self.emojis.append({"id": str(10**18 + len(self.emojis)), "name": (await request.json())["name"]})
            return _reply(self.emojis[-1])
        application = {"id": APPLICATION, "name": "judge", "description": "", "icon": None, "verify_key": ""}
        application |= {"bot_public": True, "bot_require_code_grant": False, "owner": user(1), "flags": self.flags}
        replies = {
            "users/@me": user(APPLICATION),
            "oauth2/applications/@me": application,
            "gateway/bot": {"url": self.gateway, "shards": 1, "session_start_limit": {}},
            f"applications/{APPLICATION}/emojis": {"items": self.emojis},
        }
        return _reply(replies[path])

    async def _callback(self, request):
        number, body = int(request.match_info["number"]), await _body(request)
        self.on_first_response(number)
        if body["type"] not in DEFERRED:
            self._complete(number, body["data"])
        return _reply({"interaction": {"id": str(number), "type": 2}})

    async def _webhook(self, request):
        self._complete(int(request.match_info["number"]), await _body(request))
        return _reply(_message())

    def _complete(self, number, data):
        if number in self._waiting and not self._waiting[number].done():
            self._waiting[number].set_result(data)


_CHANNEL = {"name": "table", "position": 0, "permission_overwrites": []}


async def _body(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])

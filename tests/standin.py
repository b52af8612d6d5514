"""A stand-in for Discord's gateway and REST API on loopback, for real `judgecall run` processes."""

import asyncio
import re
import struct
import zlib
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import count

import discord
import orjson
from aiohttp import WSMsgType, web

TOKEN = "stand-in-token"
CHANNELS = 8
_EVERYONE = discord.Permissions.text() | discord.Permissions(view_channel=True)
_MANAGE_SERVER = str(discord.Permissions(manage_guild=True).value)
_TIME = "2026-01-01T00:00:00.000000+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


def user(id, bot=False):
    return {
        "id": str(id),
        "username": f"user{id}",
        "global_name": None,
        "discriminator": "0",
        "avatar": "a" * 32,
        "bot": bot,
    }


BOT = user(1000, bot=True)


def server_id(number):
    """Server `number` is on shard `number % shards`."""
    return (number + 10**6 * 720) << 22


def _member(**fields):
    return {"roles": [], "flags": 0, "joined_at": _TIME, "nick": None, "mute": False, "deaf": False, **fields}


def _channel(id):
    return {
        "id": str(id),
        "type": 0,
        "name": f"channel-{id % 100}",
        "position": 0,
        "permission_overwrites": [],
    }


def _guild(id):
    roles = [
        {"id": str(id + n), "name": f"role {n}", "permissions": str(_EVERYONE.value)}
        for n in (0, *range(50, 59))
    ]
    channels = [_channel(id + n) for n in range(1, CHANNELS + 1)]
    return {"id": str(id), "name": "A server", "owner_id": "1", "unavailable": False, "member_count": 500,
            "roles": roles, "channels": channels, "members": [_member(user=BOT)]}  # fmt: skip


def message(id, channel, author, text, **fields):
    return {"id": str(id), "channel_id": str(channel), "author": author, "content": text, "type": 0,
            "timestamp": _TIME, "edited_timestamp": None, "tts": False, "pinned": False, "flags": 0,
            "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [], "embeds": [],
            "components": [], **fields}  # fmt: skip


def frames(payloads):
    """WebSocket frames in Discord's zlib stream. They refer to nothing earlier, so they can be sent again."""
    deflate = zlib.compressobj(1, wbits=-15)
    packed = (deflate.compress(orjson.dumps(each)) + deflate.flush(zlib.Z_SYNC_FLUSH) for each in payloads)
    return b"".join(map(_frame, packed))


def _frame(data):
    return (bytes((0x82, len(data))) if len(data) < 126 else struct.pack("!BBH", 0x82, 126, len(data))) + data


def _json(data, status=200):
    # discord.py takes no charset in the content type, and no 429 without a Via header.
    return web.Response(
        body=orjson.dumps(data), status=status, headers={"Content-Type": "application/json", "Via": "1"}
    )


class StandIn:
    def __init__(self, servers=2, shards=1):
        self.servers, self.shards = servers, shards
        self.refuse_with = None  # a close code, in answer to identifying
        self.faults = []  # statuses that the next replies get
        self.reply_delay = 0
        self.installs = {"0": {}, "1": {}}  # in servers, and on users' accounts
        self.log = []  # "identify", "resume", "commands", "replying", and the title of each follow-up
        self.transports = {}
        self.on_reply = lambda id, body: self._replies[id].set_result(body)
        self._replies = defaultdict(asyncio.get_running_loop().create_future)
        self._ids = count(discord.utils.time_snowflake(discord.utils.utcnow()))
        self._sequence = count(1)
        self._emojis = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.add_routes([web.get("/", self._gateway), web.route("*", "/api/{path:.*}", self._rest)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    @property
    def environment(self):
        return {
            "JUDGECALL_TOKEN": TOKEN,
            "JUDGECALL_OFFLINE": "1",
            "JUDGECALL_DISCORD_API": f"http://{self.address}/api",
            "JUDGECALL_DISCORD_GATEWAY": f"ws://{self.address}/",
        }

    def event(self, name, data):
        return {"t": name, "s": next(self._sequence), "op": 0, "d": data}

    def chat(self, server, text, author=7, channel=1):
        id = server_id(server)
        data = message(next(self._ids), id + channel, user(author), text, guild_id=str(id), member=_member())
        return self.event("MESSAGE_CREATE", data)

    def slash(self, server, command, options, author=7, channel=1, completing=False):
        id = server_id(server)
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v, "focused": completing}
            for k, v in options.items()
        ]
        name, *subcommand = command.split()
        if subcommand:
            given = [{"name": subcommand[0], "type": 1, "options": given}]
        data = {"id": str(next(self._ids)), "application_id": BOT["id"], "type": 4 if completing else 2,
                "token": "interaction-secret", "version": 1, "attachment_size_limit": 10**7,
                "guild_id": str(id), "channel": _channel(id + channel),
                "app_permissions": str(_EVERYONE.value),
                "member": _member(user=user(author), permissions=_MANAGE_SERVER),
                "data": {"id": "1", "name": name, "type": 1, "options": given}}  # fmt: skip
        return self.event("INTERACTION_CREATE", data)

    def click(self, server, custom_id, author=7):
        event = self.slash(server, "unused", {}, author)
        clicked = message(1, server_id(server) + 1, BOT, "")
        event["d"] |= {"type": 3, "data": {"custom_id": custom_id, "component_type": 2}, "message": clicked}
        return event

    def shard_of(self, event):
        return (int(event["d"]["guild_id"]) >> 22) % self.shards

    def send(self, event):
        """Returns the id by which its reply is known."""
        self.transports[self.shard_of(event)].write(frames([event]))
        return event["d"]["id"]

    async def ask(self, event):
        return await asyncio.wait_for(self._replies[self.send(event)], 30)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        write = request.transport.write
        # The zlib stream's header comes once.
        write(_frame(b"\x78\x01") + frames([{"op": 10, "d": {"heartbeat_interval": 41250}}]))
        async for received in socket:
            payload = orjson.loads(received.data) if received.type is WSMsgType.TEXT else {"op": None}
            if payload["op"] == 1:
                write(frames([{"op": 11}]))
            elif payload["op"] == 2 and self.refuse_with:
                await socket.close(code=self.refuse_with)
            elif payload["op"] == 2:
                shard = payload["d"].get("shard", [0])[0]
                write(frames(self._ready(shard)))
                self._connected("identify", shard, request)
            elif payload["op"] == 6:
                write(frames([self.event("RESUMED", {})]))
                self.resumed_from = payload["d"]["seq"]
                self._connected("resume", int(payload["d"]["session_id"]), request)
        return socket

    def _connected(self, how, shard, request):
        self.log.append(how)
        self.transports[shard] = request.transport

    def _ready(self, shard):
        ids = [server_id(number) for number in range(shard, self.servers, self.shards)]
        ready = {"session_id": str(shard), "resume_gateway_url": f"ws://{self.address}/", "user": BOT,
                 "shard": [shard, self.shards], "guilds": []}  # fmt: skip
        return [self.event("READY", ready), *(self.event("GUILD_CREATE", _guild(id)) for id in ids)]

    async def _rest(self, request):
        path, body = request.match_info["path"], orjson.loads(await request.read() or b"{}")
        if answered := re.fullmatch(r"channels/(\d+)/messages|interactions/(\d+)/.*/callback", path):
            return await self._reply(answered[1], answered[2], body)
        if path.startswith("webhooks/"):
            self.log.append(body.get("content") or body["embeds"][0]["title"])
            return _json(message(next(self._ids), 1, BOT, ""))
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        match request.method, path.rpartition("/")[2]:
            case "GET", "@me" if path.startswith("users"):
                return _json(BOT)
            case "GET", "@me":
                return _json({"id": BOT["id"], "name": "judgecall", "description": "", "icon": None,
                              "bot_public": True, "bot_require_code_grant": False, "owner": user(1),
                              "verify_key": "", "integration_types_config": self.installs})  # fmt: skip
            case "GET", "bot":
                return _json(
                    {"url": f"ws://{self.address}/", "shards": self.shards, "session_start_limit": {}}
                )
            case "PUT", "commands":
                self.log.append("commands")
                self.commands = body
                return _json([])
            case "GET", "emojis":
                return _json({"items": self._emojis})
            case "POST", "emojis":
                self._emojis.append({"id": str(next(self._ids)), "name": body["name"]})
                return _json(self._emojis[-1])
        return _json({"message": "404: Not Found", "code": 0}, 404)

    async def _reply(self, channel, interaction, body):
        if self.faults:
            return _json({"message": "A fault", "code": 0, "retry_after": 0.05}, self.faults.pop(0))
        if self.reply_delay:
            self.log.append("replying")
            await asyncio.sleep(self.reply_delay)
        if interaction:
            self.on_reply(interaction, body.get("data", body))
            return _json({"interaction": {"id": interaction}})
        self.on_reply(str(body["message_reference"]["message_id"]), body)
        # Discord sends the whole message back, and discord.py reads all of it.
        echoed = {key: body.get(key) or [] for key in ("embeds", "components")}
        return _json(message(next(self._ids), channel, BOT, body["content"] or "", **echoed))

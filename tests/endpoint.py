"""An OpenAI-compatible server on loopback, which says what it is told to."""

import asyncio
import json

from aiohttp import web


def said(content=None, **more):
    message = {"role": "assistant", "content": content, **more}
    return {"choices": [{"message": message}], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def ruling(text, *citations):
    quotes = [{"source": source, "quote": quote} for source, quote in citations]
    return said(json.dumps({"ruling": text, "citations": quotes}))


def asking_for(*commands):
    functions = ({"name": "look_up", "arguments": json.dumps({"command": each})} for each in commands)
    return said(
        tool_calls=[
            {"id": f"c{at}", "type": "function", "function": each} for at, each in enumerate(functions)
        ]
    )


class Endpoint:
    """`script` holds JSON, or a status with a text. Its last item repeats."""

    def __init__(self):
        self.script, self.requests, self.headers, self.address = [], [], [], ""
        self.asked, self.may_answer = asyncio.Event(), asyncio.Event()
        self.may_answer.set()
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01)

    async def __aenter__(self):
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _complete(self, request):
        self.requests.append(await request.json())
        self.headers.append(request.headers)
        self.asked.set()
        await self.may_answer.wait()
        step = self.script.pop(0) if self.script[1:] else self.script[0]
        return (
            web.Response(status=step[0], text=step[1]) if isinstance(step, tuple) else web.json_response(step)
        )

"""The operator's endpoint, through OpenAI's client library, which is the extra `explain`."""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

import orjson

from bot import monitoring
from bot.failure import Failure
from bot.settings import Settings

if TYPE_CHECKING:
    from openai import AsyncOpenAI

log = logging.getLogger(__name__)

Message = dict[str, Any]
# Their own words are never passed on: some servers repeat the key in them.
_REFUSALS = {
    401: ("key", "The model's endpoint refused the key (401).", "Check JUDGECALL_MODEL_KEY."),
    403: (
        "key",
        "The model's endpoint refused the key (403).",
        "Check JUDGECALL_MODEL_KEY, and what it may use.",
    ),
    404: (
        "refused",
        "The endpoint has no such model or address (404).",
        "Check JUDGECALL_MODEL and JUDGECALL_MODEL_URL.",
    ),
    429: (
        "rate_limit",
        "The model's endpoint answered 429: too many requests, or no credit left.",
        "Check the account, or lower JUDGECALL_MODEL_AT_ONCE.",
    ),
}


class ModelFault(Failure):
    def __init__(self, kind: str, cause: str, next_step: str) -> None:
        super().__init__(cause, next_step)
        self.kind = kind  # for the metrics


@dataclass(slots=True)
class Model:
    settings: Settings
    name: str
    at_work: int = 0
    # What this endpoint has refused, so that it is not sent again.
    takes_tools: bool = True
    limit_key: str = "max_tokens"

    @classmethod
    def of(cls, settings: Settings) -> Self | None:
        """None unless the operator has named an endpoint that may be used."""
        if not (settings.model_url and settings.model):
            return None
        if settings.model_is_barred:
            log.warning("JUDGECALL_OFFLINE allows only a model on loopback, so explanations are off.")
            return None
        if not find_spec("openai"):
            raise Failure(
                "JUDGECALL_MODEL_URL is set, but the client library is not installed.",
                "In the checkout, run `.venv/bin/pip install --constraint constraints.txt '.[explain]'`.",
            )
        # It takes a second, which no member should wait for.
        importlib.import_module("openai.resources.chat")
        return cls(settings, settings.model)

    @asynccontextmanager
    async def session(self) -> AsyncIterator["AsyncOpenAI"]:
        """For one explanation, however many calls it takes. Whatever fails in it is a `ModelFault`."""
        import openai

        seconds = self.settings.model_timeout
        try:
            async with asyncio.timeout(seconds), await asyncio.to_thread(self._client) as client:
                yield client
        except (TimeoutError, openai.APITimeoutError):
            cause = f"The model timed out: it took over {seconds:g} seconds."
            raise ModelFault(
                "timeout", cause, "Raise JUDGECALL_MODEL_TIMEOUT, or use a quicker model."
            ) from None
        except openai.APIStatusError as error:
            other = (
                "refused",
                f"The model's endpoint answered {error.status_code}.",
                "See its own log. It needs a context of 16,000 tokens.",
            )
            raise ModelFault(*_REFUSALS.get(error.status_code, other)) from None
        except openai.APIError:
            raise ModelFault(
                "unreachable", "The model's endpoint can't be reached.", "Check JUDGECALL_MODEL_URL."
            ) from None

    async def say(
        self, client: "AsyncOpenAI", messages: list[Message], form: Message, tools: list[Message]
    ) -> Message:
        """The model's next message."""
        import openai

        options: dict[str, Any] = {self.limit_key: self.settings.model_tokens, "response_format": form}
        options["messages"] = messages
        options |= {"tools": tools} if tools and self.takes_tools else {}
        monitoring.MODEL_CALLS.inc()
        try:
            raw = await client.chat.completions.with_raw_response.create(model=self.name, **options)
        except (openai.BadRequestError, openai.InternalServerError) as error:
            if "max_completion_tokens" in error.response.text and "max_tokens" in options:
                self.limit_key = "max_completion_tokens"
            elif "tool" in error.response.text.lower() and "tools" in options:
                log.warning("The model takes no tools beside a format, so it gets only the first evidence.")
                self.takes_tools = False
            else:
                raise
            return await self.say(client, messages, form, tools)
        return _message_in(raw.content)

    def _client(self) -> "AsyncOpenAI":
        """The library would take another key, and more, from OPENAI_* variables."""
        import openai

        key = self.settings.model_key
        return openai.AsyncOpenAI(
            base_url=self.settings.model_url,
            api_key=key.get_secret_value() if key else "none",
            default_headers={"OpenAI-Organization": openai.omit, "OpenAI-Project": openai.omit},  # type: ignore[dict-item]
            max_retries=0,
            timeout=self.settings.model_timeout,
            http_client=openai.DefaultAsyncHttpxClient(
                follow_redirects=False, trust_env=not self.settings.model_is_local
            ),
        )


def _message_in(body: bytes) -> Message:
    """The library takes any JSON for a completion, so its parts are checked here."""
    try:
        completion = orjson.loads(body)
        said = completion["choices"][0]["message"]
        for kind in ("prompt", "completion"):
            monitoring.MODEL_TOKENS.labels(kind).inc(
                int((completion.get("usage") or {}).get(f"{kind}_tokens") or 0)
            )
        calls = [
            {
                "id": str(each["id"]),
                "type": "function",
                "function": {key: str(each["function"][key]) for key in ("name", "arguments")},
            }
            for each in said.get("tool_calls") or ()
        ]
        return {
            "role": "assistant",
            "content": str(said.get("content") or ""),
            **({"tool_calls": calls} if calls else {}),
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        cause = "The model's endpoint sent a broken reply, which is no chat completion."
        raise ModelFault(
            "broken", cause, "Check that JUDGECALL_MODEL_URL is its base address, which often ends in /v1."
        ) from None

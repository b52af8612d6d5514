"""The operator's settings, from JUDGECALL_* variables or `.env`."""

import io
import logging
import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    Field,
    NonNegativeInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import (
    BaseSettings,
    InitSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.failure import Failure
from bot.languages import LANGUAGES, find_language
from bot.text import quoted, straighten

log = logging.getLogger(__name__)

_PREFIX = "JUDGECALL_"
_VARIABLE = re.compile(r"^[^#\n=]*?\b(JUDGECALL_\w+|DISCORD_TOKEN)\b", re.IGNORECASE | re.MULTILINE)
_UNEXPANDED = re.compile(r"(?<![^/\\])(?:\$\{?[A-Za-z_]\w*\}?|%\w+%)")
_QUOTED = re.compile(r"(=[ \t]*)([\"'])(.*?)\2(?=[ \t]*(?:#.*)?$)", re.MULTILINE)


def _unquoted(value: str) -> str:
    """Docker's `--env-file` and Windows' `set` keep the quotes round a value."""
    return re.sub(r"^([\"'])(.*)\1$", r"\2", value.strip())


def _literal(quoted_value: re.Match[str]) -> str:
    """A backslash that stands alone is a Windows path's, and so are all others in that value."""
    value = quoted_value[3]
    is_path = "\\" in value.replace("\\\\", "")
    return "".join(
        (quoted_value[1], quoted_value[2], value.replace("\\", "\\\\" if is_path else "\\"), quoted_value[2])
    )


def _address(*schemes: str) -> AfterValidator:
    def check(address: str) -> str:
        parts = urlsplit(address.strip())
        if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
            raise ValueError(f"it should be an address that starts with {schemes[0]}://")
        return address.strip()

    return AfterValidator(check)


_Web = Annotated[str, _address("https", "http")]
_AnyCase = BeforeValidator(lambda word: str(word).strip().lower())


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX, env_ignore_empty=True, extra="ignore", populate_by_name=True
    )

    token: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("JUDGECALL_TOKEN", "DISCORD_TOKEN")
    )
    data_dir: Path = Field(default_factory=lambda: user_data_path("judgecall"))
    database_url: SecretStr | None = None
    offline: bool = False
    # Besides English.
    languages: Annotated[tuple[str, ...], NoDecode] = tuple(LANGUAGES)

    message_content: bool = True
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    # For a proxy, or a stand-in on loopback.
    discord_api: _Web | None = None
    discord_gateway: Annotated[str, _address("wss", "ws")] | None = None

    scryfall_api: _Web = "https://api.scryfall.com"
    rules_page: _Web = "https://magic.wizards.com/en/rules"
    policy_page: _Web = "https://wpn.wizards.com/en/rules-documents"
    jar_page: _Web = "https://blogs.magicjudges.org/rules/jar/"
    academy_ruins_api: _Web = "https://api.academyruins.com"
    download_timeout: float = Field(default=30, gt=0, allow_inf_nan=False)

    model_url: _Web | None = None
    model: str | None = Field(default=None, validate_default=True)
    model_key: SecretStr | None = None
    model_timeout: float = Field(default=60, gt=0, le=600)
    model_tokens: int = Field(default=1500, ge=1)
    model_at_once: int = Field(default=4, ge=1)
    explain_per_member: NonNegativeInt = 10
    explain_per_server: NonNegativeInt = 50
    explain_per_day: NonNegativeInt = 200

    kept_replies: NonNegativeInt = 2000
    pause_after_failure: NonNegativeInt = 0
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _AnyCase] = "info"
    log_format: Annotated[Literal["auto", "json", "text"], _AnyCase] = "auto"
    monitor_host: str = "127.0.0.1"
    monitor_port: int | None = Field(default=None, ge=1, le=65535)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # The stock reader of `.env` takes UTF-8 alone, and skips a line that it can't parse.
        return init_settings, env_settings, InitSettingsSource(settings_cls, _saved(Path(".env")))

    @field_validator("token", "model_key", mode="before")
    @classmethod
    def _bare_token(cls, token: Any) -> Any:
        if not isinstance(token, str):
            return token
        bare = _unquoted(straighten(token)).removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", bare):
            raise ValueError("it has no spaces or special characters, so copy it again")
        return bare or None

    @field_validator("model")
    @classmethod
    def _named_with_its_address(cls, name: str | None, info: ValidationInfo) -> str | None:
        if info.data.get("model_url") and not name:
            raise ValueError(f"it should name the model that {_PREFIX}MODEL_URL serves")
        return name and _unquoted(name)

    @field_validator("model_url")
    @classmethod
    def _without_password(cls, url: str | None) -> str | None:
        """An address gets into logs."""
        if url and (urlsplit(url).username or urlsplit(url).query):
            raise ValueError(f"it should be a base address alone, with any key in {_PREFIX}MODEL_KEY")
        return url and url.rstrip("/").removesuffix("/chat/completions")

    @property
    def model_is_barred(self) -> bool:
        return self.offline and not self.model_is_local

    @property
    def model_is_local(self) -> bool:
        host = urlsplit(self.model_url or "").hostname or ""
        try:
            return host == "localhost" or ip_address(host).is_loopback
        except ValueError:
            return False

    @property
    def database(self) -> str | None:
        return self.database_url.get_secret_value() if self.database_url else None

    @field_validator("database_url", mode="before")
    @classmethod
    def _postgres_address(cls, url: Any) -> Any:
        if isinstance(url, str) and not re.match("postgres(ql)?://", url := _unquoted(url)):
            raise ValueError("it should start with postgresql://")
        return url

    @field_validator("data_dir", mode="before")
    @classmethod
    def _expanded(cls, typed: Any) -> Any:
        """A folder that has that very name, as an earlier release may have made it, stays in use."""
        if not isinstance(typed, str) or os.path.isdir(typed):  # noqa: PTH112 (never raises)
            return typed
        path = os.path.expandvars(_unquoted(typed))
        if (unset := _UNEXPANDED.search(path)) and not os.path.isdir(path):  # noqa: PTH112
            raise ValueError(f"the variable {unset[0]} is not set")
        return path

    @field_validator("data_dir")
    @classmethod
    def _folder(cls, path: Path) -> Path:
        try:
            path = path.expanduser().absolute()
            os.fsencode(path)  # fails if the locale has no way to write the name
            if path.is_file():
                raise ValueError("it should be a folder, not a file")
        except (RuntimeError, OSError) as error:
            raise ValueError(str(error)) from error
        return path

    @field_validator("languages", mode="before")
    @classmethod
    def _language_codes(cls, typed: Any) -> Any:
        words = re.findall(r"[\w-]+", typed) if isinstance(typed, str) else list(typed)
        codes = set(LANGUAGES if [word.lower() for word in words] == ["all"] else map(find_language, words))
        if None in codes or (not codes and isinstance(typed, str)):
            raise ValueError(f"it should list some of {', '.join(LANGUAGES)}, or be en for none")
        return tuple(code for code in LANGUAGES if code in codes)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: Any) -> Any:
        return re.findall(r"[^\s,;\[\]]+", ids) or None if isinstance(ids, str) else ids

    @field_validator("shard_ids")
    @classmethod
    def _ids_within_count(cls, ids: list[int] | None, info: ValidationInfo) -> list[int] | None:
        if not ids:
            return None
        count = info.data.get("shard_count")
        if not count:
            raise ValueError(f"it needs {_PREFIX}SHARD_COUNT, the number of shards in all processes")
        if max(ids) >= count:
            raise ValueError(f"with {_PREFIX}SHARD_COUNT={count}, ids run from 0 to {count - 1}")
        return sorted(set(ids))


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        name = _field(str(problem["loc"][0]))
        value = (
            ""
            if name in ("token", "database_url", "model", "model_key", "model_url")
            else f" ({quoted(str(problem['input']))})"
        )
        reason = problem["msg"].removeprefix("Value error, ").replace("Input", "it", 1).rstrip(".")
        # Not chained: pydantic's own message repeats the value, which may be a secret.
        raise Failure(
            f"{_PREFIX}{name.upper()} has a bad value{value}: {reason}.",
            "Correct it in the environment or in .env. docs/operating.md lists the settings.",
        ) from None


def _field(variable: str) -> str:
    name = variable.upper().removeprefix(_PREFIX)
    return "token" if name == "DISCORD_TOKEN" else name.lower()


def _is_set(variable: str, saved: str) -> bool:
    return variable in os.environ or bool(re.search(rf"^(?:export )?\s*{variable}\s*=", saved, re.MULTILINE))


def _saved(path: Path) -> dict[str, str]:
    """The settings in a `.env` file, by field name."""
    if not path.is_file():
        return {}
    from bot.library.readers.plain import read_text

    try:
        text = "\n".join(read_text(path).splitlines())
    except OSError as error:
        raise Failure(f"{path} can't be read: {error.strerror}.", "Check its permissions.") from error
    # An apostrophe inside a value, as in a folder's name, stays as it is.
    text = re.sub(r"(=\s*)[“‘„](.*)[”’“]", r"\1'\2'", text)
    # An unset ${NAME} would become nothing, and the data would go to the root of the disk.
    text = re.sub(r"\$\{(\w+)\}", lambda name: name[0] if _is_set(name[1], text) else f"${name[1]}", text)
    stream = io.StringIO(_QUOTED.sub(_literal, text))
    values = {name.upper(): value for name, value in dotenv_values(stream=stream).items()}
    saved = {}
    # DISCORD_TOKEN sorts first, so JUDGECALL_TOKEN overrides it.
    for variable in sorted({name.upper() for name in _VARIABLE.findall(text)}):
        if _field(variable) not in Settings.model_fields:
            log.warning("%s names %s, which is not a setting. Check its spelling.", path, variable)
        elif (value := values.get(variable)) is None:
            raise Failure(f"The line for {variable} in {path} can't be read.", f"Write {variable}=value.")
        elif value:
            saved[_field(variable)] = value
    return saved

"""The operator's settings, from environment variables."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.answers import Refused
from bot.home import home

if TYPE_CHECKING:
    from rulings.sync import Addresses

_PREFIX = "TABLEJUDGE_"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, str_strip_whitespace=True)

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database_url: SecretStr = SecretStr("")
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shards: str = ""
    workers: Annotated[int, Field(ge=1, le=64)] = 1
    sync_hours: Annotated[float, Field(ge=0)] = 24
    sync_from: Path | None = None
    sync_timeout: Annotated[float, Field(gt=0)] | None = None
    scryfall_url: str = ""
    rules_url: str = ""
    policy_url: str = ""
    discord_url: str = "https://discord.com/api/v10"
    gateway_url: str = "wss://gateway.discord.gg/"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @classmethod
    def load(cls) -> Self:
        """Raises Refused, naming the variable at fault but never its value."""
        try:
            return cls()
        except ValidationError as error:
            fault = error.errors()[0]
            variable = "".join(f"{_PREFIX}{str(name).upper()}: " for name in fault["loc"])
            raise Refused(variable + fault["msg"].removeprefix("Value error, ") + ".") from None

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shards and not (self.shard_ids and self.shard_ids[-1] < (self.shard_count or 0)):
            raise ValueError(f"{_PREFIX}SHARDS must be a range such as 0-3, below {_PREFIX}SHARD_COUNT")
        return self

    @property
    def shard_ids(self) -> list[int] | None:
        """This process's shards, or None for all."""
        span = re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", self.shards)
        return list(range(int(span[1]), int(span[2] or span[1]) + 1)) if span else None

    @property
    def database(self) -> str:
        return self.database_url.get_secret_value() or f"sqlite:///{home() / 'servers.sqlite3'}"

    @property
    def sync_source(self) -> "Path | Addresses":
        from rulings.sync import Addresses  # it loads the HTTP client and the PDF reader

        live = Addresses()
        return self.sync_from or Addresses(
            self.scryfall_url or live.scryfall,
            self.rules_url or live.rules_page,
            self.policy_url or live.policy_page,
            self.sync_timeout or live.timeout,
        )

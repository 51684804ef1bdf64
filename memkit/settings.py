"""Settings: a flag or argument, then MEMKIT_*, then the user's config.toml, then the default."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from memkit.errors import InvalidInput
from memkit.times import parse_duration

_RESOLVERS = ("off", "claude", "openai")


class Settings(NamedTuple):
    db: str
    config_file: str
    tables: Mapping[str, Any]  # the config file as read, for sections such as [guard]
    retention: str = "90d"
    half_life: str = "90d"
    resolver: str = "off"
    resolver_model: str | None = None
    resolver_url: str | None = None
    resolver_key: str | None = None
    resolver_calls: str = "20"
    embedder: str | None = None  # None: the store's own choice
    embedder_url: str | None = None
    embedder_key: str | None = None
    reason: str = "claude"
    reason_model: str | None = None
    reason_url: str | None = None
    reason_key: str | None = None
    fast: str | None = None  # None: as `reason`
    fast_model: str | None = None
    fast_url: str | None = None
    fast_key: str | None = None
    second: str | None = None
    second_model: str | None = None
    second_url: str | None = None
    second_key: str | None = None
    api_keys: str | None = None
    server_names: str | None = None
    model_timeout: str = "10m"
    model_tokens: str = "16000"

    def __repr__(self) -> str:
        # Keys and store URLs hold credentials, and a repr ends up in tracebacks.
        return f"<Settings from {self.config_file}>"


SETTING_NAMES = tuple(name for name in Settings._fields if name not in ("config_file", "tables"))


def user_folder(variable: str, fallback: str) -> str:
    """memkit's folder under an XDG base directory, where a relative path counts as unset."""
    base = os.environ.get(variable, "")
    return os.path.join(base if os.path.isabs(base) else os.path.expanduser(fallback), "memkit")


def data_folder() -> str:
    return user_folder("XDG_DATA_HOME", "~/.local/share")


def config_path() -> str:
    return os.path.join(user_folder("XDG_CONFIG_HOME", "~/.config"), "config.toml")


def is_url(location: str) -> bool:
    return "://" in location


def load_settings(**overrides: str | None) -> Settings:
    if unknown := overrides.keys() - SETTING_NAMES:
        raise InvalidInput(f"There is no setting called {min(unknown)!r}.")
    config_file = config_path()
    tables = read_toml(config_file)
    chosen: dict[str, Any] = {"db": os.path.join(data_folder(), "memkit.db")}
    for name in SETTING_NAMES:
        variable = f"MEMKIT_{name.upper()}"
        if (value := overrides.get(name)) is not None:
            chosen[name] = _checked(name, value, name, "")
        elif value := os.environ.get(variable):
            chosen[name] = _checked(name, value, variable, "")
        elif name in tables:
            origin = f"{name} in {config_file}"
            chosen[name] = _checked(name, str(tables[name]), origin, os.path.dirname(config_file))
    return Settings(config_file=config_file, tables=tables, **chosen)


def read_toml(path: str) -> dict[str, Any]:
    if not os.path.exists(path):
        return {}
    import tomllib

    try:
        with open(path, encoding="utf-8-sig") as file:
            return tomllib.loads(file.read())
    except UnicodeDecodeError:
        raise InvalidInput(f"Cannot read {path}: TOML must be saved as UTF-8.") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise InvalidInput(f"Cannot read {path}: {error}") from None


def _checked(name: str, value: str, origin: str, relative_to: str) -> str:
    try:
        if name == "db":
            if not value:
                raise InvalidInput("the store's path is empty.")
            if not is_url(value):
                return os.path.abspath(os.path.join(relative_to, os.path.expanduser(value)))
        elif name == "embedder" and value.startswith((".", "~")):
            return os.path.abspath(os.path.join(relative_to, os.path.expanduser(value)))
        elif name == "retention":
            parse_duration(value)
        elif name == "half_life" and not parse_duration(value):
            raise InvalidInput("a half-life must be longer than zero.")
        elif name in ("resolver", "second") and value not in _RESOLVERS:
            raise InvalidInput(f"{value!r} is not one of {', '.join(_RESOLVERS)}.")
        elif name in ("reason", "fast") and value not in _RESOLVERS[1:]:
            raise InvalidInput(f"{value!r} is not one of {', '.join(_RESOLVERS[1:])}.")
        elif name == "model_timeout" and not 0 < parse_duration(value) <= parse_duration("1d"):
            raise InvalidInput("a time-out must be longer than zero, and at most a day.")
        elif name == "model_tokens" and not (value.isdecimal() and value.strip("0")):
            raise InvalidInput(f"{value!r} is not a whole number above zero.")
        elif name == "resolver_calls" and not value.isdecimal():
            raise InvalidInput(f"{value!r} is not a whole number.")
    except InvalidInput as error:
        raise InvalidInput(f"{origin}: {error}") from None
    return value

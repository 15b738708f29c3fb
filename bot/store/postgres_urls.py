"""Reading a PostgreSQL URL as hosts hand it out."""

import os
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.errors import StoreError

_TUNING_FOR_OTHER_DRIVERS = {
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
    "gssencmode",
    "gssdelegation",
    "fallback_application_name",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "pgbouncer",
}
"""asyncpg would pass these on to the server, which refuses them. Leaving them out takes no protection away."""


class Address(NamedTuple):
    url: str
    seconds_to_connect: int
    """0 if the URL does not say."""
    certificates: ssl.SSLContext | None
    """The system's, if they are needed."""


def for_asyncpg(url: str) -> Address:
    """Adapts a URL that was written for libpq, some of whose options asyncpg does not know."""
    try:
        options = _options_in(url)
        timeout = int(options.pop("connect_timeout", 0))
    except ValueError:
        raise StoreError(
            "DATABASE_URL can't be read. In a password, write / as %2F, ? as %3F, # as %23, @ as %40 and [ as %5B"
        ) from None
    if options.get("gssencmode") == "require":
        raise StoreError("DATABASE_URL has gssencmode=require, which the driver can't do. Use sslmode=verify-full")
    options = {name: value for name, value in options.items() if name not in _TUNING_FOR_OTHER_DRIVERS}
    channel_binding = options.pop("channel_binding", None)
    if channel_binding == "require" and options.get("sslmode") != "verify-ca":
        # The driver has no channel binding, and its certificate is the other way to know the server from an impostor.
        options["sslmode"] = "verify-full"
    context = _system_certificates(options)
    adapted = url.partition("?")[0]
    if options:
        adapted += f"?{urlencode(options)}"
    return Address(adapted, timeout, context)


def _options_in(url: str) -> dict[str, str]:
    """Reads a URL's options. It raises ValueError for a URL that seems cut in the wrong places.

    An unescaped password does that: in `postgres://bot:ab/cd@host/db`, the port is `ab` and the path holds an `@`.
    """
    parts = urlsplit(url)
    hosts = parts.netloc.rpartition("@")[2].split(",")
    # `.port` itself raises ValueError for one that is not a number, which is the usual sign.
    has_a_bad_port = any(urlsplit(f"//{host}").port == 0 for host in hosts)
    options = dict(parse_qsl(parts.query, strict_parsing=True))
    after_the_hosts = parts.path + parts.fragment + "".join(options)
    has_a_stray_at_sign = parts.netloc.count("@") > 1 or "@" in after_the_hosts
    if has_a_bad_port or has_a_stray_at_sign:
        raise ValueError
    return options


def _system_certificates(options: dict[str, str]) -> ssl.SSLContext | None:
    """A context that checks the server against the system's certificates, or None to leave it to asyncpg."""
    if not _needs_system_certificates(options):
        return None
    context = ssl.create_default_context()
    if "sslcert" in options:
        context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword"))
    return context


def _needs_system_certificates(options: dict[str, str]) -> bool:
    """Whether they are asked for by name, or the server is to be checked and there are no others to check it by."""
    root = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if root:
        return root == "system"
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE")
    return mode == "verify-full" and not Path("~/.postgresql/root.crt").expanduser().exists()

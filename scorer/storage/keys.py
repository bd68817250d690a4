"""Makes the keys of addresses."""

import hashlib
import secrets

import msgspec

from scorer.core.keys import url_safe


def new_key() -> str:
    return secrets.token_urlsafe(16)


def derived_key(*parts: str) -> str:
    """A key that is always the same for these parts, and does not reveal them."""
    hashed = hashlib.sha256(msgspec.json.encode(parts)).digest()
    return url_safe(hashed[:16])


def watch_key(key: str) -> str:
    return derived_key("watch", key)

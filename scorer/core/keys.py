"""How keys and ids are written. A key is the secret part of an address, `/game/KEY`."""

from base64 import urlsafe_b64encode

SHORT_KEY = 6  # Characters: enough to tell a browser's games apart, and useless to anyone else.


def key_of(address: str) -> str:
    return address.rpartition("/")[2]


def short_key(address: str) -> str:
    """All that an address outside `/game/` and `/table/` may hold of a scoring key."""
    return key_of(address)[:SHORT_KEY]


def url_safe(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")

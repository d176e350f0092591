"""Calling the OpenAlex API through pyalex, with timeouts and retries of our own."""

from collections.abc import Callable
from time import sleep
from typing import Any
from urllib.parse import quote

import pyalex
import requests
from pyalex.api import QueryError

from pqwh.warehouse.errors import PqwhError

API_URL = "https://api.openalex.org"
PER_PAGE = 100
TIMEOUT_SECONDS = (10.0, 90.0)  # To connect, and between bytes.
_ATTEMPTS = 6
_MAX_WAIT_SECONDS = 600  # New accounts are made to wait for minutes.
_ENTITIES = {"works": pyalex.Works, "sources": pyalex.Sources}


class BudgetSpent(Exception):
    pass


class Rejected(PqwhError):
    """The API will not answer this query as it stands."""


class _Session(requests.Session):
    """pyalex sets no timeout, has no setting for the host, and drops a failed response."""

    def __init__(self, base_url: str, key: str | None) -> None:
        super().__init__()
        self._base_url, self._key = base_url.rstrip("/"), key
        self.last: requests.Response | None = None

    def get(self, url: Any, **_: Any) -> requests.Response:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self.last = None
        url = url.replace(API_URL, self._base_url, 1)
        self.last = super().get(url, headers=headers, timeout=TIMEOUT_SECONDS)
        return self.last


class Client:
    def __init__(
        self,
        key: str | None,
        base_url: str = API_URL,
        on_wait: Callable[[str], None] = lambda why: None,
    ) -> None:
        key = (key or "").strip() or None
        if key and not (key.isascii() and key.isprintable()):
            raise PqwhError("OPENALEX_API_KEY holds characters that no key has.")
        self._session, self._key, self._on_wait = _Session(base_url, key), key, on_wait
        self.credits_used = 0

    def page(self, entity: str, parameters: dict[str, Any], cursor: str) -> tuple[list[Any], Any]:
        """One page of a list, and its `meta`."""
        query = _ENTITIES[entity](params=parameters | {"per-page": PER_PAGE, "cursor": cursor})
        results = self._get(query)
        if results is None:
            raise PqwhError(f"OpenAlex answered 404 for the list of {entity}.")
        self.credits_used += 1
        return list(results), results.meta

    def record(self, entity: str, key: str) -> Any:
        """One whole record, which is free. None if it is gone. A merged id gives the survivor."""
        return self._get(_ENTITIES[entity](params=key))

    def _get(self, query: Any) -> Any:
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                return query._get_from_url(query.url, self._session)
            except (requests.RequestException, QueryError, ValueError, KeyError) as error:
                response = self._session.last
                if response is not None and response.status_code == 404:
                    return None
                why, wait = self._diagnose(response, error)
            if attempt < _ATTEMPTS:
                wait = wait if wait is not None else 2.0 ** (attempt - 1)
                self._on_wait(f"{why}; retrying in {wait:g} s")
                sleep(wait)
        raise PqwhError(
            f"OpenAlex failed {_ATTEMPTS} times ({why}). Run the command again to resume."
        )

    def _diagnose(
        self, response: requests.Response | None, error: Exception
    ) -> tuple[str, float | None]:
        """Why a retry may help, and how long to wait. Raises if it cannot."""
        if response is None or response.ok:
            # The exception's own text could quote a header, and so the key.
            return f"no usable answer: {type(error).__name__}", None
        status, body = response.status_code, _json(response)
        said = ": ".join(str(body[each]) for each in ("error", "message") if body.get(each))
        said = said.replace(self._key, "[key]") if self._key else said
        if status >= 500:
            return f"status {status}", None
        if status in (401, 403):
            raise PqwhError(f"OpenAlex refused access ({said or status}). Check OPENALEX_API_KEY.")
        if status != 429:
            raise Rejected(f"OpenAlex rejected a request with status {status} ({said}).")
        if "plan upgrade" in said.lower():
            raise PqwhError(f"OpenAlex wants a paid plan for this request ({said}).")
        wait = _number(response, "Retry-After")
        if _is_budget(response, body) or (wait or 0) > _MAX_WAIT_SECONDS:
            raise BudgetSpent
        return "asked to slow down", wait


def _json(response: requests.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _number(response: requests.Response, header: str) -> float | None:
    try:
        return max(0, float(response.headers[header]))
    except (KeyError, ValueError):
        return None


def _is_budget(response: requests.Response, body: dict[str, Any]) -> bool:
    if "reason" in body:
        return bool(body["reason"] == "daily_budget")
    # Older answers give no reason.
    left = body.get("creditsRemaining", _number(response, "X-RateLimit-Remaining"))
    needed = body.get("creditsRequired", _number(response, "X-RateLimit-Credits-Required") or 1)
    return str(body.get("message")).startswith("Insufficient budget") or (
        left is not None and left < needed
    )


def filter_value(keys: list[str]) -> str:
    """Alternatives in one string, since pyalex joins a list with AND. Commas need quotes."""
    return "|".join(f'"{key}"' if "," in key else key for key in keys)


def encoded_length(key: str) -> int:
    return len(quote(f'"{key}"|', safe=""))

"""Fetching source files from Scryfall and Wizards."""

import html
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urljoin

import httpx
from pydantic import BaseModel, ValidationError

from rulings.errors import SyncError
from rulings.sources.scryfall import BulkFile
from rulings.sync.shelf import CARDS, POLICY_DOCUMENTS, RULES, RULINGS, Delivery, Progress

_HEADERS = {"User-Agent": "tablejudge/1 (Magic rules bot)", "Accept": "application/json;q=0.9,*/*;q=0.8"}
_BULK_TYPES = {CARDS: "oracle_cards", RULINGS: "rulings"}
MAX_DOWNLOAD_BYTES, MAX_PAGE_BYTES = 1_000_000_000, 30_000_000
ATTEMPTS = 4
# Scryfall shuts a client out for 30 seconds after a 429.
_RATE_LIMIT_SECONDS, _LONGEST_WAIT_SECONDS = 30, 120
_LONGEST_DOWNLOAD_IN_TIMEOUTS = 60


@dataclass(frozen=True, slots=True)
class Addresses:
    """Where the sources are, and how many seconds of silence to allow a server."""

    scryfall: str = "https://api.scryfall.com"
    rules_page: str = "https://magic.wizards.com/en/rules"
    policy_page: str = "https://wpn.wizards.com/en/rules-documents"
    timeout: float = 30


class _Listing(BaseModel):
    data: list[dict[str, object]]


class _TemporaryError(Exception):
    def __init__(self, reason: str, wait: float | None = None) -> None:
        super().__init__(reason)
        self.wait = wait


class Web:
    def __init__(self, addresses: Addresses, folder: Path, progress: Progress, sleep: Callable[[float], None]) -> None:
        self._addresses, self._folder, self._progress, self._sleep = addresses, folder, progress, sleep
        self._client = httpx.Client(headers=_HEADERS, timeout=addresses.timeout, follow_redirects=True)

    def collect(self, delivery: Delivery) -> None:
        """Download whatever has changed since the delivery's stamps."""
        with self._client:
            self._scryfall(delivery)
            self._rules(delivery)
            try:
                self._policy(delivery)
            except SyncError as error:
                delivery.warnings.append(f"The tournament documents were not updated. {error}")

    def _scryfall(self, delivery: Delivery) -> None:
        page = self._page(f"{self._addresses.scryfall.rstrip('/')}/bulk-data", "Scryfall's list of files")
        try:
            entries = {str(entry.get("type")): entry for entry in _Listing.model_validate_json(page).data}
            files = {source: BulkFile.model_validate(entries.get(kind)) for source, kind in _BULK_TYPES.items()}
        except ValidationError as error:
            raise SyncError(
                "Scryfall's list of files is not in the form expected. Try later, or upgrade tablejudge."
            ) from error
        for source, file in files.items():
            if delivery.stamps.get(source) != file.updated_at:
                delivery.files[source] = self._download(file.jsonl_download_uri, f"{source}.jsonl.gz", f"the {source}")
                delivery.stamps[source] = file.updated_at
        delivery.cards_date = files[CARDS].updated_at[:10]

    def _rules(self, delivery: Delivery) -> None:
        links = self._links(self._addresses.rules_page, "Wizards' rules page", r"comp.*rules.*\.txt")
        if not links:
            raise SyncError(f"{self._addresses.rules_page} has no link to the rules as a text file.")
        for at, link in enumerate(links[:3]):
            if RULES + link not in delivery.stamps:
                delivery.editions.append(
                    self._download(link, f"MagicCompRules-{at + 1}.txt", "the rules", MAX_PAGE_BYTES)
                )
                delivery.stamps[RULES + link] = link

    def _policy(self, delivery: Delivery) -> None:
        links = self._links(self._addresses.policy_page, "Wizards' policy page", r"\.pdf")
        for document in POLICY_DOCUMENTS:
            named = [link for link in links if re.search(rf"(?<![a-z]){document}(?![a-z])", _file_name(link), re.I)]
            link = max(named, key=lambda link: bool(re.search(r"[_-]en\b", _file_name(link), re.I)), default=None)
            try:
                if link is None:
                    raise SyncError(f"{self._addresses.policy_page} has no link to it.")
                if delivery.stamps.get(document) != link:
                    delivery.files[document] = self._download(
                        link, f"{document}.pdf", f"the {document}", MAX_PAGE_BYTES
                    )
                    delivery.stamps[document] = link
            except SyncError as error:
                delivery.warnings.append(f"The {document} was not updated. {error}")

    def _links(self, url: str, what: str, file_name: str) -> list[str]:
        """The page's links to such files, whether in its markup or in the data of its scripts."""
        page = html.unescape(self._page(url, what)).replace("\\u002F", "/").replace("\\/", "/")
        quoted = re.findall(r"""(?<=["'])[^"'<>\n\\]{5,500}\.(?:txt|pdf)(?:\?[^"'<>\s\\]{0,500})?(?=\\?["'])""", page)
        links = (urljoin(url, link.replace(" ", "%20")) for link in quoted if "/" in link or " " not in link)
        return [link for link in dict.fromkeys(links) if re.search(file_name, _file_name(link), re.I)]

    def _page(self, url: str, what: str) -> str:
        return self._download(url, "page", what, MAX_PAGE_BYTES).read_text(encoding="utf-8", errors="replace")

    def _download(self, url: str, name: str, what: str, limit: int = MAX_DOWNLOAD_BYTES) -> Path:
        path, attempt = self._folder / name, 1
        while True:
            try:
                self._stream(url, path, what, limit)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
                raise SyncError(f"Couldn't download {what}: {url} is not a usable address ({error}).") from error
            except (_TemporaryError, httpx.HTTPError) as error:
                asked = error.wait if isinstance(error, _TemporaryError) else None
                wait = 2 ** (attempt - 1) if asked is None else asked
                if attempt == ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
                    raise SyncError(
                        f"Couldn't download {what} from {url}: {_reason(error)}. Try again later."
                    ) from error
                self._progress(f"Waiting {wait:g} s to retry {what}: {_reason(error)}", 0, None)
                self._sleep(wait)
                attempt += 1
            else:
                return path

    def _stream(self, url: str, path: Path, what: str, limit: int) -> None:
        deadline = time.monotonic() + self._addresses.timeout * _LONGEST_DOWNLOAD_IN_TIMEOUTS
        with self._client.stream("GET", url) as response, path.open("wb") as file:
            _check_status(response, what)
            length = response.headers.get("Content-Length", "")
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > limit:
                    raise SyncError(f"Couldn't download {what}: it is over {limit // 1_000_000} MB.")
                if time.monotonic() > deadline:
                    raise _TemporaryError("the server is sending too slowly")
                self._progress(
                    f"Downloading {what}", response.num_bytes_downloaded, int(length) if length.isdecimal() else None
                )


def _check_status(response: httpx.Response, what: str) -> None:
    answer = f"the server answered {response.status_code} {response.reason_phrase}"
    after = response.headers.get("Retry-After", "")
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise _TemporaryError(answer, int(after) if after.isdecimal() else _RATE_LIMIT_SECONDS)
    if response.is_server_error:
        raise _TemporaryError(answer, int(after) if after.isdecimal() else None)
    if not response.is_success:
        raise SyncError(f"Couldn't download {what} from {response.url}: {answer}.")


def _reason(error: Exception) -> str:
    if isinstance(error, httpx.TimeoutException):
        return "the server stopped responding"
    if isinstance(error, httpx.RemoteProtocolError | httpx.ReadError):
        return "the connection was cut off"
    return str(error)


def _file_name(link: str) -> str:
    return unquote(link.partition("?")[0].rpartition("/")[2])

"""Sync from Scryfall and Wizards: download what has changed, and rebuild if anything has."""

import asyncio
import re
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp
from rich.console import Console
from rich.progress import Progress
from yarl import URL

from bot import logs
from bot.failure import Failure
from bot.settings import Settings
from bot.sync import links, schedule, store, translations, web
from bot.sync.draft import Draft
from bot.sync.records import Record
from bot.sync.seal import fault_in
from bot.sync.sources import POLICY, Source, effective_date, recognise


@dataclass(slots=True)
class SyncResult:
    rebuilt: bool = False
    warnings: list[str] = field(default_factory=list)
    # Cards go on being updated while the rules can't be fetched, but the check has not succeeded.
    rules_failure: Failure | None = None


def download(settings: Settings, allow_shrink: bool = False) -> SyncResult:
    """Sync now, with progress bars on standard error."""
    refuse_if_offline(settings)
    with store.staging(settings.data_dir) as staging:
        return _sync(settings, staging, Console(stderr=True), allow_shrink)


def download_if_due(settings: Settings) -> SyncResult | None:
    """The running bot's check, for a process of its own. None if another process has just made it."""
    logs.configure(settings)
    refuse_if_offline(settings)
    with store.staging(settings.data_dir) as staging:
        if not schedule.last_check(settings.data_dir).due:
            return None
        return _sync(settings, staging, Console(quiet=True), allow_shrink=False)


def refuse_if_offline(settings: Settings) -> None:
    if settings.offline:
        raise Failure(
            "JUDGECALL_OFFLINE is set, so nothing was downloaded.",
            "Unset it, or build the library from a folder with `judgecall sync --from DIR`.",
        )


def _sync(settings: Settings, staging: Path, console: Console, allow_shrink: bool) -> SyncResult:
    schedule.note_attempt(settings.data_dir)
    draft = Draft(staging, allow_shrink=allow_shrink)
    with web.progress_bars(console) as progress:
        outcome = asyncio.run(_fetch_all(settings, draft, staging, progress))
    translations.drop_unwanted(draft, settings.languages)
    if draft.arrived or fault_in(store.library_in(settings.data_dir)):
        with console.status("Building the library"):
            outcome.warnings += draft.commit()
        outcome.rebuilt = True
    if not outcome.rules_failure:
        schedule.note_success(settings.data_dir)
    return outcome


async def _fetch_all(settings: Settings, draft: Draft, folder: Path, progress: Progress) -> SyncResult:
    outcome = SyncResult()
    async with web.session(settings.download_timeout) as http:
        fetcher = _Fetcher(settings, http, draft, folder, progress)
        await fetcher.bulk_files()
        for source in (Source.RULES, *POLICY):
            try:
                outcome.warnings += await fetcher.document(source)
            except Failure as failure:
                result = (
                    "The last good copy stays" if source in draft.stored.files else "The library goes without"
                )
                cause = f"The {source.label} could not be fetched: {failure.cause} {result}."
                if source is Source.RULES:
                    outcome.rules_failure = Failure(cause, failure.next_step)
                else:
                    outcome.warnings.append(cause)
    return outcome


@dataclass
class _Fetcher:
    settings: Settings
    http: aiohttp.ClientSession
    draft: Draft
    folder: Path
    progress: Progress
    pages: dict[str, tuple[str, URL] | Failure] = field(default_factory=dict)

    async def bulk_files(self) -> None:
        listing = await web.page(self.http, URL(self.settings.scryfall_api) / "bulk-data")
        for source, file in links.bulk_files(*listing).items():
            origin = Record(file.updated.date().isoformat(), str(file.address), modified=str(file.updated))
            held = self.draft.intact(source)
            if not held or (held.address, held.modified) != (origin.address, origin.modified):
                path = self._path(source, file.address)
                await web.save(self.http, file.address, path, self.progress)
                self.draft.add(source, path, origin)

    async def document(self, source: Source) -> list[str]:
        """From its publisher's page or, failing that, through Academy Ruins. Returns warnings."""
        pages = {
            Source.RULES: [self.settings.rules_page],
            Source.JAR: [self.settings.jar_page, self.settings.policy_page],
        }.get(source, [self.settings.policy_page])
        failures = []
        for page in pages:
            try:
                await self._fetch(source, links.document_link(source, *await self._page(page)))
                return []
            except Failure as failure:
                failures.append(failure)
        name = "cr" if source is Source.RULES else source.name.lower()
        try:
            await self._fetch(source, URL(self.settings.academy_ruins_api) / "link" / name, fallback=True)
        except Failure as failure:
            cause = f"{failures[0].cause} The fallback failed too: {failure.cause}"
            raise Failure(cause, failures[0].next_step) from failure
        return [f"{failures[0].cause} Academy Ruins, which may lag behind, was asked for the {source.label}."]

    async def _page(self, address: str) -> tuple[str, URL]:
        """Asked for once, however many documents it lists."""
        if address not in self.pages:
            try:
                self.pages[address] = await web.page(self.http, URL(address))
            except Failure as failure:
                self.pages[address] = failure
        if isinstance(page := self.pages[address], Failure):
            raise page
        return page

    async def _fetch(self, source: Source, address: URL, *, fallback: bool = False) -> None:
        held = self.draft.intact(source)
        # The fallback's address stays the same from one edition to the next, and may lead to an old one.
        same_address = held and held.address == str(address) and not fallback
        known = web.Version(held.etag, held.modified) if held and same_address else None
        path = self._path(source, address)
        served = await web.save(self.http, address, path, self.progress, known)
        if not served:
            return
        # Read now, so that a damaged document fails by itself, and not the whole build.
        effective = effective_date(source, path)
        if not (fallback and held and effective <= effective_date(source, self.draft.stored.files[source])):
            self.draft.add(source, path, Record("", str(address), served.etag, served.modified))

    def _path(self, source: Source, address: URL) -> Path:
        """Under the publisher's name for it, if that is a plain one that tells which source it is."""
        usable = re.fullmatch(r"\w[\w .-]{,99}", address.name) and recognise(address.name) is source
        return self.folder / (address.name if usable else source)

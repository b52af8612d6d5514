import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from pathlib import Path
from uuid import uuid4

import asyncpg
import pytest
from filelock import FileLock
from hypothesis import settings
from yarl import URL

from bot.answers.chat import answer_line
from bot.answers.context import Context
from bot.cli import collect_seldom
from bot.library import Library
from bot.resources import DATA
from bot.search import Catalog
from bot.servers.place import TERMINAL, TERMINAL_USER
from bot.servers.store import Store
from bot.sync import sources
from bot.sync.build import build
from bot.sync.opening import sample_library
from bot.sync.seal import seal
from bot.sync.update import sync_from
from tests.rows import library_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
collect_seldom()

FULL_DATA = os.environ.get("JUDGECALL_FULL_DATA")
POSTGRES = os.environ.get("JUDGECALL_TEST_POSTGRES")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "url" in metafunc.fixturenames:
        metafunc.parametrize("url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path):
    """No test sees the developer's settings or data, or downloads anything."""
    for name in list(os.environ):
        if name.startswith(("JUDGECALL_", "DISCORD_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("JUDGECALL_OFFLINE", "1")
    monkeypatch.setenv("JUDGECALL_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def sample():
    return Catalog(sample_library())


@pytest.fixture(scope="session")
def synced_sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("synced")
    sync_from(folder, DATA / "sample")
    return folder


@pytest.fixture
def data(synced_sample, tmp_path):
    """The test's data directory, as after `judgecall sync --from data/sample`."""
    return shutil.copytree(synced_sample, tmp_path / "data")


@pytest.fixture(scope="session")
def full_data():
    """The folder that holds mirror/, translations/, editions/, release-notes/ and cases/."""
    if not FULL_DATA:
        pytest.skip("JUDGECALL_FULL_DATA does not name the full data")
    return Path(__file__).parent.parent / FULL_DATA


@pytest.fixture(scope="session")
def full_library_file(full_data, tmp_path_factory, worker_id):
    """Built once, by whichever of the workers comes first."""
    own = tmp_path_factory.getbasetemp()
    path = (own if worker_id == "master" else own.parent) / "full-library.db"
    notes = tuple(sorted((full_data / "release-notes").iterdir()))
    files = sources.find(full_data / "mirror").files | sources.find(full_data / "translations").files
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            build(sources.Sources(files, notes=notes), path)
            seal(path)
    return path


@pytest.fixture(scope="session")
def full(full_library_file):
    return Catalog(Library.open(full_library_file))


@pytest.fixture(scope="session")
def built_libraries():
    return {}


@pytest.fixture
def catalog_of(tmp_path, built_libraries):
    """A library of these card rows, with the sample's rules unless others are given."""
    numbers = count()

    def make(*cards, **sources):
        folder = tmp_path / f"library-{next(numbers)}"
        folder.mkdir()
        rows = repr((cards, sources))
        if rows in built_libraries:
            return Catalog(Library.open(Path(shutil.copy(built_libraries[rows], folder))))
        library = library_of(folder, *cards, **sources)
        # A file among the sources may change under its name.
        if "Path(" not in rows:
            built_libraries[rows] = folder / "library.db"
        return Catalog(library)

    return make


@pytest.fixture
def postgres_url():
    """A new, empty database."""
    if not POSTGRES:
        pytest.skip("JUDGECALL_TEST_POSTGRES does not name a PostgreSQL server")
    name = f"test_{uuid4().hex}"

    async def execute(sql):
        connection = await asyncpg.connect(POSTGRES)
        await connection.execute(sql)
        await connection.close()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, execute(f"CREATE DATABASE {name}")).result()
        yield str(URL(POSTGRES).with_path(name))
        thread.submit(asyncio.run, execute(f"DROP DATABASE {name} WITH (FORCE)")).result()


@pytest.fixture
def url(request):
    """None for SQLite. A test marked `both_databases` runs with each."""
    return request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgres" else None


@pytest.fixture
async def store(tmp_path, url):
    async with Store.open(tmp_path / "data", url) as store:
        yield store


class Chat:
    """`await chat(line)` is the line's one reply; `await chat.all(line)` is all of them."""

    def __init__(self, catalog, store, place=TERMINAL, member=TERMINAL_USER, model=None, **options):
        self._model = model
        self._who_and_where = (catalog, store, place, member)
        self._options = options

    @property
    def context(self):
        context = Context.at(*self._who_and_where, model=self._model)
        return replace(context, options=replace(context.options, **self._options))

    async def all(self, line):
        return await answer_line(self.context, line)

    async def __call__(self, line):
        (reply,) = await self.all(line)
        return reply


@pytest.fixture
def chat_in(store):
    """`chat_in(catalog, prices=False)`: a chat on that library, with those options."""
    return lambda catalog, **options: Chat(catalog, store, **options)


@pytest.fixture
def chat(chat_in, sample):
    return chat_in(sample)


@pytest.fixture
def full_chat(chat_in, full):
    return chat_in(full)


@pytest.fixture(autouse=True)
def no_hidden_crash(caplog, request):
    """Dispatch turns an exception into a polite reply, which a test must not take for a refusal."""
    yield
    crashes = [record for record in caplog.get_records("call") if record.name == "bot.answers.dispatch"]
    crashes = [record for record in crashes if record.exc_info]
    if crashes and not request.node.get_closest_marker("crashes"):
        raise crashes[0].exc_info[1]

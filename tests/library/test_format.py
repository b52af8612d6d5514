from hashlib import sha256

from bot.library import FORMAT


def test_the_librarys_tables_change_only_with_its_format(sample):
    """If this fails, raise FORMAT, so that stored libraries are rebuilt, and record the new digest."""
    tables = sample.library.db.execute(
        "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' ORDER BY 1, 2"
    ).fetchall()
    assert (FORMAT, sha256(repr(tables).encode()).hexdigest()[:12]) == (4, "6857247dabd8")

"""SQLite locks its files, in either kind of journal."""

import sqlite3

for journal in ["delete", "wal"]:
    writer = sqlite3.connect(f"{journal}.db")
    writer.execute(f"pragma journal_mode = {journal}")
    with writer:
        writer.execute("create table words as select 'ok'")
    [(word,)] = sqlite3.connect(f"{journal}.db").execute("select * from words")
print(word)

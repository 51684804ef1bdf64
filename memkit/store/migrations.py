"""The schema, as steps that are only ever appended. A store's version is how many it has run."""

from collections.abc import Sequence

from memkit.errors import SchemaTooNew

# A backend fills in {serial}, {bytes}, {clustered} and {postings}. A table with a second index
# is not clustered: SQLite would scan the owner's rows in preference to that index.
# `standing`, `bot` and `size` are for the briefing: see shelf_index.py.
_FIRST = """
CREATE TABLE owners (
    id {serial}, tenant TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (tenant, name));

CREATE TABLE facts (
    seq {serial}, owner BIGINT NOT NULL, live INTEGER NOT NULL, id TEXT NOT NULL,
    scope TEXT NOT NULL, at DOUBLE PRECISION NOT NULL, zone INTEGER NOT NULL,
    confirmed_at DOUBLE PRECISION NOT NULL, expires_at DOUBLE PRECISION, key TEXT,
    thread TEXT, tags TEXT NOT NULL, source TEXT, pinned INTEGER NOT NULL,
    seen BIGINT NOT NULL, helped BIGINT NOT NULL, misled BIGINT NOT NULL,
    stored_at DOUBLE PRECISION NOT NULL, changed_at DOUBLE PRECISION NOT NULL,
    superseded_by TEXT, superseded_at DOUBLE PRECISION, valid_until DOUBLE PRECISION,
    forgotten_at DOUBLE PRECISION, lineage TEXT, roles TEXT,
    confidence DOUBLE PRECISION NOT NULL, metadata TEXT,
    length INTEGER NOT NULL, slot INTEGER NOT NULL, fingerprint INTEGER NOT NULL,
    subject TEXT NOT NULL, terms TEXT NOT NULL, text TEXT NOT NULL, reason TEXT,
    keys {bytes} NOT NULL,
    standing INTEGER GENERATED ALWAYS AS (100 * pinned
        + CASE WHEN seen < 2 THEN 0 WHEN seen < 5 THEN seen WHEN seen < 10 THEN 5
               WHEN seen < 20 THEN 6 ELSE 7 END
        + 4 * CASE WHEN helped - misled > 3 THEN 3 WHEN misled - helped > 3 THEN -3
                   ELSE helped - misled END) STORED,
    bot TEXT GENERATED ALWAYS AS (
        CASE WHEN substr(source, 1, 4) = 'bot:' THEN source ELSE '' END) STORED,
    size INTEGER GENERATED ALWAYS AS (length(text)) STORED);
CREATE UNIQUE INDEX facts_by_id ON facts (owner, id);
CREATE INDEX facts_by_time ON facts (owner, scope, live, confirmed_at, seq);
CREATE INDEX facts_by_shelf
    ON facts (owner, scope, standing, bot, confirmed_at, at, seq, size, expires_at, live)
    WHERE live = 1;
CREATE INDEX facts_by_expiry ON facts (owner, scope, live, expires_at)
    WHERE expires_at IS NOT NULL;
CREATE INDEX facts_by_lineage ON facts (owner, lineage, at, seq) WHERE lineage IS NOT NULL;
CREATE INDEX facts_by_successor ON facts (owner, superseded_by) WHERE superseded_by IS NOT NULL;
CREATE INDEX facts_by_thread ON facts (owner, scope, thread, live, at, seq)
    WHERE thread IS NOT NULL;

CREATE TABLE links (
    owner BIGINT, old_id TEXT, new_id TEXT, kind TEXT NOT NULL, reason TEXT NOT NULL,
    changed_at DOUBLE PRECISION NOT NULL, PRIMARY KEY (owner, old_id, new_id));
CREATE INDEX links_by_new ON links (owner, new_id);
CREATE INDEX links_by_kind ON links (owner, kind, changed_at);
CREATE INDEX links_by_shadowed ON links (owner, kind, old_id) WHERE kind = 'shadow';

CREATE TABLE tombstones (
    owner BIGINT, id TEXT, scope TEXT, at DOUBLE PRECISION, valid_until DOUBLE PRECISION,
    expires_at DOUBLE PRECISION, superseded_by TEXT, superseded_at DOUBLE PRECISION,
    forgotten_at DOUBLE PRECISION, lineage TEXT, reason TEXT, PRIMARY KEY (owner, id)) {clustered};

CREATE TABLE rulings (
    owner BIGINT, old_text TEXT, new_text TEXT, action TEXT NOT NULL, reason TEXT NOT NULL,
    PRIMARY KEY (owner, old_text, new_text));
CREATE INDEX rulings_by_new ON rulings (owner, new_text);
CREATE TABLE model_usage (
    owner BIGINT PRIMARY KEY, calls BIGINT NOT NULL, input_tokens BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL, cache_write_tokens BIGINT NOT NULL,
    cache_read_tokens BIGINT NOT NULL) {clustered};

CREATE TABLE rivals (
    owner BIGINT, key INTEGER, seq BIGINT, PRIMARY KEY (owner, key, seq)) {clustered};
CREATE TABLE terms (
    owner BIGINT, term TEXT, facts BIGINT NOT NULL, PRIMARY KEY (owner, term)) {clustered};
CREATE TABLE scopes (
    owner BIGINT, scope TEXT, facts BIGINT NOT NULL, words BIGINT NOT NULL,
    ended BIGINT NOT NULL, PRIMARY KEY (owner, scope)) {clustered};
{postings};

CREATE TABLE embedder (name TEXT NOT NULL);
CREATE TABLE vector_spaces (
    id {serial}, owner BIGINT NOT NULL, tag TEXT NOT NULL, dimensions INTEGER NOT NULL,
    name TEXT NOT NULL, centre {bytes} NOT NULL, spread DOUBLE PRECISION NOT NULL,
    scripts TEXT NOT NULL, facts BIGINT NOT NULL, UNIQUE (owner, tag, dimensions));
CREATE TABLE vectors (
    seq BIGINT, space BIGINT, block BIGINT NOT NULL, fine {bytes} NOT NULL,
    PRIMARY KEY (seq, space)) {clustered};
CREATE TABLE code_blocks (
    space BIGINT, scope TEXT, block BIGINT, stamp BIGINT NOT NULL, seqs {bytes} NOT NULL,
    codes {bytes} NOT NULL, PRIMARY KEY (space, scope, block))
"""

MIGRATIONS: Sequence[str] = (_FIRST,)


def pending_statements(version: int, store_name: str, **dialect: str) -> list[str]:
    """What brings a store at `version` up to date. Run it all in one transaction."""
    if version > len(MIGRATIONS):
        raise SchemaTooNew(
            f"{store_name} has format version {version}, newer than the {len(MIGRATIONS)} that "
            "this memkit reads. It was not changed. Upgrade memkit."
        )
    return [sql for step in MIGRATIONS[version:] for sql in step.format(**dialect).split(";")]

-- The bot's own actions have no interaction, and SQLite can drop a NOT NULL only by copying the table.
CREATE TABLE new_journal (
    party_id BIGINT NOT NULL REFERENCES parties ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    interaction_id BIGINT UNIQUE,
    standing INTEGER NOT NULL,
    dropped INTEGER NOT NULL DEFAULT 0,
    public INTEGER NOT NULL,
    about TEXT NOT NULL,
    -- NULL in an entry of format 1, until `first_journal.py` has read the entry and filled it in.
    changed TEXT,
    answers BIGINT,
    undone_by BIGINT,
    message_id BIGINT,
    size BIGINT NOT NULL DEFAULT 0,
    replayed TEXT,
    entry TEXT NOT NULL,
    PRIMARY KEY (party_id, seq)
);
INSERT INTO new_journal
    (party_id, seq, interaction_id, standing, public, about, answers, undone_by, message_id, size, entry)
    SELECT party_id, seq, interaction_id, standing, public, about, answers, undone_by, message_id, LENGTH(entry), entry
    FROM journal;
DROP TABLE journal;
ALTER TABLE new_journal RENAME TO journal;
CREATE INDEX journal_answers ON journal (party_id, answers) WHERE answers IS NOT NULL;
CREATE INDEX journal_of_format_1 ON journal (party_id, seq) WHERE changed IS NULL;

CREATE TABLE live_messages (
    message_id BIGINT PRIMARY KEY,
    party_id BIGINT NOT NULL REFERENCES parties ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    subject TEXT NOT NULL,
    digest TEXT NOT NULL,
    closed_at BIGINT
);
CREATE INDEX live_messages_by_party ON live_messages (party_id, closed_at);
ALTER TABLE parties RENAME COLUMN board_stale TO messages_stale;

CREATE TABLE remembered (
    party_id BIGINT PRIMARY KEY REFERENCES parties ON DELETE CASCADE,
    document TEXT NOT NULL
);

-- Work that only one process should do at a time, without holding a lock while it does.
CREATE TABLE leases (
    name TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

CREATE TABLE parties (
    id {counter},
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    version BIGINT NOT NULL,
    remind_at BIGINT,
    board_stale INTEGER NOT NULL DEFAULT 0,
    document TEXT NOT NULL
);
CREATE INDEX parties_by_guild ON parties (guild_id);
CREATE INDEX parties_by_reminder ON parties (remind_at) WHERE remind_at IS NOT NULL;

-- Documents and the journal know people by these ids alone.
CREATE TABLE members (
    party_id BIGINT NOT NULL REFERENCES parties ON DELETE CASCADE,
    id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (party_id, id)
);
CREATE UNIQUE INDEX members_by_user ON members (user_id, party_id);

CREATE TABLE links (
    channel_id BIGINT PRIMARY KEY,
    party_id BIGINT NOT NULL REFERENCES parties ON DELETE CASCADE
);
CREATE INDEX links_by_party ON links (party_id);

CREATE TABLE journal (
    party_id BIGINT NOT NULL REFERENCES parties ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    interaction_id BIGINT NOT NULL UNIQUE,
    standing INTEGER NOT NULL,
    public INTEGER NOT NULL,
    about TEXT NOT NULL,
    answers BIGINT,
    undone_by BIGINT,
    message_id BIGINT,
    entry TEXT NOT NULL,
    PRIMARY KEY (party_id, seq)
);

CREATE TABLE mutes (
    guild_id BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id)
);

CREATE TABLE departures (
    guild_id BIGINT PRIMARY KEY,
    erase_at BIGINT NOT NULL
);

-- Times are milliseconds since 1970, UTC.

CREATE TABLE conversations (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    agent       TEXT NOT NULL,
    session     TEXT NOT NULL,
    revision    INTEGER NOT NULL DEFAULT 0,
    project     TEXT NOT NULL,
    title       TEXT,
    started_at  INTEGER NOT NULL,
    active_at   INTEGER NOT NULL,
    allow_count INTEGER NOT NULL DEFAULT 0,
    deny_count  INTEGER NOT NULL DEFAULT 0,
    -- Last, so that reading the other columns never pages through a large document.
    grants      TEXT,
    UNIQUE (agent, session)
);
CREATE INDEX conversations_by_activity ON conversations (active_at);
CREATE INDEX conversations_by_project ON conversations (project);

-- The console compares the revision before each call, which is how any other writer's change counts at once.
CREATE TRIGGER conversations_revised AFTER UPDATE OF grants ON conversations BEGIN
    UPDATE conversations SET revision = revision + 1 WHERE id = new.id;
END;

-- Conversations whose search text and counts are behind their row. Triggers note them, so that no writer can forget to.
CREATE TABLE search_stale (conversation INTEGER PRIMARY KEY);
CREATE TRIGGER conversations_added AFTER INSERT ON conversations BEGIN
    INSERT INTO search_stale VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER conversations_reworded AFTER UPDATE OF title, project, grants ON conversations BEGIN
    INSERT INTO search_stale VALUES (new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER conversations_removed AFTER DELETE ON conversations BEGIN
    INSERT INTO search_stale VALUES (old.id) ON CONFLICT DO NOTHING;
END;

-- Title, project and grants in words, with case and accents folded away.
CREATE TABLE search_texts (conversation INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE VIRTUAL TABLE search_index USING fts5 (
    text, content = search_texts, content_rowid = conversation,
    tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0
);
INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', 1);

-- Unreadable documents that had to make room for a new grant.
CREATE TABLE set_aside (
    conversation INTEGER NOT NULL,
    at           INTEGER NOT NULL,
    grants       ANY
) STRICT;

CREATE TABLE calls (
    -- In order of arrival, and never used twice.
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation INTEGER NOT NULL,
    at           INTEGER NOT NULL,
    decision     TEXT NOT NULL,
    decided_by   TEXT NOT NULL,
    answer       TEXT,
    tool         TEXT NOT NULL,
    subagent     TEXT,
    reason       TEXT NOT NULL,
    gist         TEXT NOT NULL,
    cwd          TEXT NOT NULL,
    -- 0 when secrets were masked in the call, or long values cut.
    whole        INTEGER NOT NULL,
    call         TEXT NOT NULL
);
CREATE INDEX calls_by_conversation ON calls (conversation);
CREATE INDEX calls_unanswered ON calls (at) WHERE decided_by <> 'human';

-- Each grant or declared rule that ever took part in a call. A row outlives a revoke, so the record can still name it.
CREATE TABLE rules (
    id           INTEGER PRIMARY KEY,
    origin       TEXT NOT NULL,
    side         TEXT NOT NULL,
    conversation INTEGER,
    project      TEXT,
    uses         INTEGER NOT NULL DEFAULT 0,
    used_at      INTEGER,
    text         TEXT NOT NULL
);

CREATE TABLE call_rules (
    rule INTEGER NOT NULL,
    call INTEGER NOT NULL,
    -- 1 when the answer to this call made the grant, 0 when the rule decided the call.
    made INTEGER NOT NULL,
    PRIMARY KEY (rule, call)
) WITHOUT ROWID;
CREATE INDEX call_rules_by_call ON call_rules (call);

CREATE TRIGGER calls_deleted AFTER DELETE ON calls BEGIN
    DELETE FROM call_rules WHERE call = old.id;
END;

-- When the call was imported from its agent's transcript; NULL for one that the console recorded. An imported call is
--   'deny' or 'pass' by 'terminal' if the person refused or approved it in the agent's own prompt,
--   'deny' or 'pass' by 'agent' if the agent's rules or mode did, and
--   'pass' by 'unknown' otherwise: most transcripts do not tell an approved call from one that never prompted.
ALTER TABLE calls ADD COLUMN imported INTEGER;

-- The agent's own id for the call, by which an import knows one that is there already.
ALTER TABLE calls ADD COLUMN agent_id TEXT;
CREATE INDEX calls_by_agent_id ON calls (agent_id) WHERE agent_id IS NOT NULL;

-- From now on an id is made of the call's time, so that an imported call has its place among the others. Ids have gaps
-- then, and this is for counting calls off without reading them.
CREATE INDEX calls_in_order ON calls (id);

-- An imported call is kept for as long as one that was made on the day of the import.
DROP INDEX calls_unanswered;
CREATE INDEX calls_unanswered ON calls (coalesce(imported, at)) WHERE decided_by <> 'human';

-- 1 when some of its calls, or the conversation itself, came from a transcript.
ALTER TABLE conversations ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;

-- How far each transcript has been imported.
CREATE TABLE transcripts (
    -- The SHA-256 of its path, which would outlive a deleted conversation and name it.
    file     TEXT PRIMARY KEY,
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL,
    read_to  INTEGER NOT NULL,
    -- Of the bytes just before "read_to": it tells a file that has grown from one that was written anew.
    checksum INTEGER NOT NULL
) WITHOUT ROWID;

-- Grows whenever an import adds calls or renumbers them, which tells a list that more than its top has changed.
CREATE TABLE imports (revision INTEGER NOT NULL);
INSERT INTO imports VALUES (0);

-- No suggestion may allow a refused call, however old it is.
CREATE INDEX calls_refused ON calls (id) WHERE decision = 'deny';

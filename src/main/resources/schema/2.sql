-- 1 when the agent said that the call ran, 0 when the console kept it from running, NULL when that is not known.
ALTER TABLE calls ADD COLUMN ran INTEGER;

-- 1 when the agent's own rules were still to come, so that an allow grant made no difference to the call.
ALTER TABLE calls ADD COLUMN screened INTEGER NOT NULL DEFAULT 0;

-- Two ways of ending that only the reason told apart.
UPDATE calls SET decided_by = 'terminal', ran = 1
WHERE decided_by = 'agent' AND reason = 'Answered in the agent''s own prompt.';
UPDATE calls SET decided_by = 'closed'
WHERE decided_by = 'expired' AND reason = 'The request expired: the console closed before the user answered.';

-- A card of Claude Code's could be overtaken by its own prompt, and nothing was recorded of that.
UPDATE calls SET ran = 0
WHERE decision = 'deny' AND (
    decided_by IN ('turn', 'conversation', 'project', 'config')
    OR conversation NOT IN (SELECT id FROM conversations WHERE agent = 'claude')
);

-- Calls up to this id were masked by weaker rules, and not classed. The console goes through them, and lowers it as it does.
CREATE TABLE remasking (up_to INTEGER NOT NULL);
INSERT INTO remasking SELECT id FROM calls ORDER BY id DESC LIMIT 1;

-- The kinds of effect, as in 'read write destroy?', and whether any is a danger. NULL for a call that was never classed.
ALTER TABLE calls ADD COLUMN effects TEXT;
ALTER TABLE calls ADD COLUMN dangerous INTEGER;

-- What came of a dangerous call. Not every caller says that a call ran, so one that was allowed counts as run.
ALTER TABLE calls ADD COLUMN danger TEXT AS (CASE
    WHEN dangerous AND coalesce(ran, decision = 'allow') THEN 'ran'
    WHEN dangerous AND ran IS NULL THEN 'unsure'
END);
CREATE INDEX calls_dangerous ON calls (id, danger, decided_by) WHERE danger IS NOT NULL;

-- The calls of each quarter of an hour, on which every time zone's day begins. Triggers count, so that no writer can forget to.
CREATE TABLE call_counts (
    quarter    INTEGER NOT NULL,
    decided_by TEXT NOT NULL,
    calls      INTEGER NOT NULL,
    -- Those with each value of "danger", and those without effects.
    ran        INTEGER NOT NULL,
    unsure     INTEGER NOT NULL,
    unclassed  INTEGER NOT NULL,
    -- No call that is counted here has an id outside these.
    first_id   INTEGER NOT NULL,
    last_id    INTEGER NOT NULL,
    PRIMARY KEY (quarter, decided_by)
) WITHOUT ROWID;
INSERT INTO call_counts SELECT at / 900000, decided_by, count(*), 0, 0, count(*), min(id), max(id) FROM calls GROUP BY 1, 2;

CREATE TRIGGER calls_counted AFTER INSERT ON calls BEGIN
    INSERT INTO call_counts VALUES (new.at / 900000, new.decided_by, 1,
        new.danger IS 'ran', new.danger IS 'unsure', new.effects IS NULL, new.id, new.id)
    ON CONFLICT DO UPDATE SET calls = calls + 1,
        ran = ran + excluded.ran, unsure = unsure + excluded.unsure, unclassed = unclassed + excluded.unclassed,
        first_id = min(first_id, new.id), last_id = max(last_id, new.id);
END;
CREATE TRIGGER calls_uncounted AFTER DELETE ON calls BEGIN
    UPDATE call_counts SET calls = calls - 1,
        ran = ran - (old.danger IS 'ran'), unsure = unsure - (old.danger IS 'unsure'), unclassed = unclassed - (old.effects IS NULL)
    WHERE quarter = old.at / 900000 AND decided_by = old.decided_by;
    DELETE FROM call_counts WHERE quarter = old.at / 900000 AND calls = 0;
END;
CREATE TRIGGER calls_recounted AFTER UPDATE OF id, at, decision, decided_by, ran, effects, dangerous ON calls BEGIN
    UPDATE call_counts SET calls = calls - 1,
        ran = ran - (old.danger IS 'ran'), unsure = unsure - (old.danger IS 'unsure'), unclassed = unclassed - (old.effects IS NULL)
    WHERE quarter = old.at / 900000 AND decided_by = old.decided_by;
    INSERT INTO call_counts VALUES (new.at / 900000, new.decided_by, 1,
        new.danger IS 'ran', new.danger IS 'unsure', new.effects IS NULL, new.id, new.id)
    ON CONFLICT DO UPDATE SET calls = calls + 1,
        ran = ran + excluded.ran, unsure = unsure + excluded.unsure, unclassed = unclassed + excluded.unclassed,
        first_id = min(first_id, new.id), last_id = max(last_id, new.id);
    DELETE FROM call_counts WHERE quarter = old.at / 900000 AND calls = 0;
END;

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

-- Calls up to this id were masked by weaker rules. The console goes through them, and lowers it as it does.
CREATE TABLE remasking (up_to INTEGER NOT NULL);
INSERT INTO remasking SELECT id FROM calls ORDER BY id DESC LIMIT 1;

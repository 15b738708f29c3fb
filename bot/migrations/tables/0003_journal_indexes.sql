-- The log of someone who has left is found through the entry that removed them.
ALTER TABLE journal ADD COLUMN removes INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET removes = 1
    WHERE entry LIKE '%"step":"removed"%' OR entry LIKE '%"step":"battle_ended"%' OR entry LIKE '%"step":"imported"%';
CREATE INDEX journal_removals ON journal (party_id, seq) WHERE removes = 1;

-- A recap finds notes (2) and turning points (1), however many small things have followed them.
ALTER TABLE journal ADD COLUMN weight INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET weight = 2 WHERE entry LIKE '%"note":"_%' AND entry NOT LIKE '%"note":""%';
UPDATE journal SET weight = 1 WHERE weight = 0 AND (
    entry LIKE '%"step":"went_down"%' OR entry LIKE '%"step":"woke"%' OR entry LIKE '%"step":"died"%'
    OR entry LIKE '%"step":"revived"%' OR entry LIKE '%"step":"exhausted"%' OR entry LIKE '%"step":"wounded"%'
    OR entry LIKE '%"step":"rested"%' OR entry LIKE '%"step":"battle_ended"%'
);
CREATE INDEX journal_milestones ON journal (party_id, weight, seq) WHERE weight > 0;

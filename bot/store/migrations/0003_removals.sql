-- The log of someone who has left is found through the entry that removed them.
ALTER TABLE journal ADD COLUMN removes INTEGER NOT NULL DEFAULT 0;
UPDATE journal SET removes = 1
    WHERE entry LIKE '%"step":"removed"%' OR entry LIKE '%"step":"battle_ended"%' OR entry LIKE '%"step":"imported"%';
CREATE INDEX journal_removals ON journal (party_id, seq) WHERE removes = 1;

-- With the column renamed, an older process that still runs fails to save, and so can't drop what it does not know.
ALTER TABLE parties RENAME COLUMN document TO campaign;

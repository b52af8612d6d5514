-- How many explanations each member, each server and the whole bot have had on a day, counted from 1970 in UTC.
-- It belongs to no server, so that deleting a server's data does not lift its cap.
CREATE TABLE explanations (
    day INTEGER NOT NULL,
    kind TEXT NOT NULL,
    who INTEGER NOT NULL,
    used INTEGER NOT NULL,
    PRIMARY KEY (day, kind, who)
);

-- A dump of a database that release 1.0 wrote. Never edit it: every later release must open it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE changes ( id INTEGER NOT NULL, server BIGINT NOT NULL, number INTEGER NOT NULL, action TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, topic TEXT NOT NULL, author TEXT NOT NULL, date TEXT NOT NULL, cards JSON NOT NULL, PRIMARY KEY (id) );
INSERT INTO "changes" VALUES(1,7,1,'added','ruling','One free.','mulligan','ann','2025-01-02','[]');
INSERT INTO "changes" VALUES(2,7,2,'added','nickname','Big Ted','','ann','2025-01-02','["Grizzly Bears"]');
INSERT INTO "changes" VALUES(3,7,1,'edited','ruling','Two free.','mulligan','ann','2025-01-03','[]');
CREATE TABLE entries ( server BIGINT NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, topic TEXT NOT NULL, author TEXT NOT NULL, date TEXT NOT NULL, cards JSON NOT NULL, PRIMARY KEY (server, number) );
INSERT INTO "entries" VALUES(7,2,'nickname','Big Ted','','ann','2025-01-02','["Grizzly Bears"]');
INSERT INTO "entries" VALUES(7,1,'ruling','Two free.','mulligan','ann','2025-01-03','[]');
CREATE TABLE servers ( id BIGINT NOT NULL, last_number INTEGER NOT NULL, judge_role BIGINT, judge_channel BIGINT, inline BOOLEAN NOT NULL, inline_exceptions JSON NOT NULL, private BOOLEAN NOT NULL, PRIMARY KEY (id) );
INSERT INTO "servers" VALUES(7,2,11,12,1,'[13]',1);
CREATE INDEX changes_of_entry ON changes (server, number);
COMMIT;

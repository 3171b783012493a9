// Package sqlstore keeps an A2A server's tasks and work queue in SQLite. Like
// most stores, it saves what it is given.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"net/url"

	_ "modernc.org/sqlite" // the driver
)

const schema = `
CREATE TABLE IF NOT EXISTS tasks (id TEXT PRIMARY KEY, version INTEGER NOT NULL, task TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS work (id INTEGER PRIMARY KEY AUTOINCREMENT, visible_at INTEGER NOT NULL, payload TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS finished_work (id INTEGER PRIMARY KEY, payload TEXT NOT NULL);
CREATE TRIGGER IF NOT EXISTS archive AFTER DELETE ON work BEGIN
	INSERT INTO finished_work VALUES (old.id, old.payload);
END`

// Open opens the database file, creating it and its tables if need be.
func Open(ctx context.Context, path string) (*sql.DB, error) {
	// Without secure_delete, the text that a sweep removes stays in free pages.
	pragmas := url.Values{"_pragma": {"busy_timeout(30000)", "journal_mode(wal)", "synchronous(normal)", "secure_delete(on)"}}
	db, err := sql.Open("sqlite", path+"?"+pragmas.Encode())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // SQLite has one writer; queueing here beats its sleeping retries
	if _, err := db.ExecContext(ctx, schema); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

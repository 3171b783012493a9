package guarded

import (
	"context"
	"database/sql"

	"github.com/envelopecheck/envelopecheck/envelope"
	"github.com/envelopecheck/envelopecheck/envelope/a2aguard"
)

// Sweep cleans the tasks and the finished work that an unguarded build left.
// Call it at every boot; once it has finished it reads no rows. Work that is
// still queued is left alone, because it has yet to run with its credentials.
func Sweep(ctx context.Context, db *sql.DB) (tasks, work envelope.SweepResult, err error) {
	column := func(table, name string) envelope.SQLTable {
		return envelope.SQLTable{DB: db, Dialect: envelope.SQLite, Table: table, Key: "id", Column: name}
	}
	tasks, err = a2aguard.Guard{}.Sweep().Run(ctx, column("tasks", "task"))
	if err == nil {
		work, err = envelope.Sweep{}.Run(ctx, column("finished_work", "payload"))
	}
	return tasks, work, err
}

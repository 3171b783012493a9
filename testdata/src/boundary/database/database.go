// Package database: a store on database/sql must scrub on write, and again on read.
package database

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type Task struct {
	ID       string
	Metadata map[string]string
}

//envelopecheck:store
type Bare struct{ db *sql.DB }

func (s Bare) Save(ctx context.Context, t *Task) error {
	body, _ := json.Marshal(t)
	_, err := s.db.ExecContext(ctx, "INSERT INTO tasks VALUES (?, ?)", t.ID, body) // want `Bare.Save persists a record without scrubbing it`
	return err
}

func (s Bare) Load(ctx context.Context, id string) (*Task, error) {
	t, err := read(ctx, s.db, id)
	return t, err // want `Bare.Load returns a stored record without scrubbing it`
}

func (s Bare) List(ctx context.Context) []Task {
	var tasks []Task
	rows, _ := s.db.QueryContext(ctx, "SELECT body FROM tasks")
	for rows.Next() {
		var body []byte
		var t Task
		rows.Scan(&body)
		json.Unmarshal(body, &t)
		tasks = append(tasks, t)
	}
	return tasks // want `Bare.List returns a stored record without scrubbing it`
}

func (s Bare) Touch(ctx context.Context, t *Task) error {
	_, err := s.db.ExecContext(ctx, "UPDATE tasks SET seen = 1 WHERE id = ?", t.ID)
	return err
}

//envelopecheck:store
type Scrubbing struct {
	db    *sql.DB
	guard envelope.Guard[*Task]
}

func (s Scrubbing) Save(ctx context.Context, t *Task) error {
	body, _ := json.Marshal(s.guard.BeforeWrite(ctx, t))
	_, err := s.db.ExecContext(ctx, "INSERT INTO tasks VALUES (?, ?)", t.ID, body)
	return err
}

func (s Scrubbing) Load(ctx context.Context, id string) (*Task, error) {
	t, err := read(ctx, s.db, id)
	return s.guard.AfterRead(ctx, t), err
}

func (s Scrubbing) LoadByField(ctx context.Context, id string) (*Task, error) {
	t, err := read(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	t.Metadata = envelope.Scrub(t.Metadata)
	return t, nil
}

func read(ctx context.Context, db *sql.DB, id string) (*Task, error) {
	var body []byte
	if err := db.QueryRowContext(ctx, "SELECT body FROM tasks WHERE id = ?", id).Scan(&body); err != nil {
		return nil, err
	}
	t := new(Task)
	return t, json.Unmarshal(body, t)
}

package sqlstore

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/workqueue"
)

const (
	// hiddenFor is how long a payload stays with a worker that sends no heartbeat.
	hiddenFor = time.Minute

	// pollEvery is how soon an idle reader sees what other processes wrote.
	pollEvery = 20 * time.Millisecond
)

// A Queue is one replica's [workqueue.ReadWriter] on the shared work table.
// Finished payloads move to finished_work.
type Queue struct {
	db      *sql.DB
	written chan struct{}

	// A reader holds working from before it takes a payload until that is done
	// with, so that Stop can wait.
	working sync.RWMutex
	stopped bool
}

// NewQueue returns a queue in a database from [Open].
func NewQueue(db *sql.DB) *Queue {
	return &Queue{db: db, written: make(chan struct{}, 1)}
}

// Write implements [workqueue.Writer].
func (q *Queue) Write(ctx context.Context, payload *workqueue.Payload) (a2a.TaskID, error) {
	data, err := json.Marshal(payload)
	if err != nil {
		return "", err
	}
	_, err = q.db.ExecContext(ctx, `INSERT INTO work (visible_at, payload) VALUES (?, ?)`, time.Now().UnixMilli(), string(data))
	if err != nil {
		return "", err
	}
	select {
	case q.written <- struct{}{}:
	default:
	}
	return payload.TaskID, nil
}

// Read implements [workqueue.ReadWriter].
func (q *Queue) Read(ctx context.Context) (workqueue.Message, error) {
	for {
		q.working.RLock()
		next, err := q.take(ctx)
		if err == nil {
			return next, nil
		}
		q.working.RUnlock()
		if !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
		select {
		case <-q.written:
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Stop waits for the payloads in hand, and takes no more. Write still works.
func (q *Queue) Stop() {
	q.working.Lock()
	defer q.working.Unlock()
	q.stopped = true
}

func (q *Queue) take(ctx context.Context) (*job, error) {
	if q.stopped {
		return nil, workqueue.ErrQueueClosed
	}
	next, now := &job{queue: q}, time.Now()
	var data []byte
	err := q.db.QueryRowContext(ctx, `
		UPDATE work SET visible_at = ?
		WHERE id = (SELECT id FROM work WHERE visible_at <= ? ORDER BY visible_at, id LIMIT 1)
		RETURNING id, payload`, now.Add(hiddenFor).UnixMilli(), now.UnixMilli()).Scan(&next.id, &data)
	if err != nil {
		return nil, err
	}
	return next, json.Unmarshal(data, &next.payload)
}

// A job is a [workqueue.Message] and a [workqueue.Heartbeater].
type job struct {
	queue   *Queue
	id      int64
	payload workqueue.Payload
}

func (j *job) Payload() *workqueue.Payload { return &j.payload }

func (j *job) Complete(ctx context.Context) error {
	defer j.queue.working.RUnlock()
	_, err := j.queue.db.ExecContext(ctx, `DELETE FROM work WHERE id = ?`, j.id)
	return err
}

func (j *job) Return(ctx context.Context, _ error) error {
	defer j.queue.working.RUnlock()
	return j.hide(ctx, 0)
}

func (j *job) HeartbeatInterval() time.Duration { return hiddenFor / 3 }

func (j *job) Heartbeat(ctx context.Context) error { return j.hide(ctx, hiddenFor) }

func (j *job) hide(ctx context.Context, d time.Duration) error {
	_, err := j.queue.db.ExecContext(ctx, `UPDATE work SET visible_at = ? WHERE id = ?`, time.Now().Add(d).UnixMilli(), j.id)
	return err
}

package servers

import (
	"context"
	"database/sql"
	"encoding/json"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
	"github.com/a2aproject/a2a-go/v2/a2asrv/workqueue"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type events = iter.Seq2[a2a.Event, error]

type noCancel struct{}

func (noCancel) Cancel(context.Context, *a2asrv.ExecutorContext) events { return nil }

// keeps hands the inbound message back to the SDK.
type keeps struct{ noCancel }

func (keeps) Execute(ctx context.Context, ec *a2asrv.ExecutorContext) events {
	return func(yield func(a2a.Event, error) bool) { yield(a2a.NewSubmittedTask(ec, ec.Message), nil) }
}

type keepsScrubbed struct{ noCancel }

func (keepsScrubbed) Execute(ctx context.Context, ec *a2asrv.ExecutorContext) events {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewSubmittedTask(ec, envelope.Scrub(ec.Message)), nil)
	}
}

// replies makes no task, so the SDK keeps no message.
type replies struct{ noCancel }

func (replies) Execute(ctx context.Context, ec *a2asrv.ExecutorContext) events {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewMessage(a2a.MessageRoleAgent, a2a.NewTextPart("hello")), nil)
	}
}

func insert(ctx context.Context, db *sql.DB, row any) error {
	body, _ := json.Marshal(row)
	_, err := db.ExecContext(ctx, "INSERT INTO rows VALUES (?)", body)
	return err
}

type noReads struct{}

func (noReads) Get(context.Context, a2a.TaskID) (*taskstore.StoredTask, error) { return nil, nil }

func (noReads) List(context.Context, *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	return nil, nil
}

type sqlStore struct {
	noReads
	db *sql.DB
}

func (s *sqlStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	return 1, insert(ctx, s.db, task)
}

func (s *sqlStore) Update(ctx context.Context, update *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	return 2, insert(ctx, s.db, update.Task)
}

type mapStore struct {
	noReads
	tasks map[a2a.TaskID]*a2a.Task
}

func (s *mapStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	s.tasks[task.ID] = task
	return 1, nil
}

func (s *mapStore) Update(ctx context.Context, update *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	return s.Create(ctx, update.Task)
}

type scrubbingStore struct{ taskstore.Store }

func (s scrubbingStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	return s.Store.Create(ctx, envelope.Scrub(task))
}

func (s scrubbingStore) Update(ctx context.Context, update *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	return s.Store.Update(ctx, envelope.Scrub(update))
}

// halfScrubbingStore forgets Update.
type halfScrubbingStore struct{ taskstore.Store }

func (s halfScrubbingStore) Create(ctx context.Context, task *a2a.Task) (taskstore.TaskVersion, error) {
	return s.Store.Create(ctx, envelope.Scrub(task))
}

type sqlQueue struct{ db *sql.DB }

func (q *sqlQueue) Write(ctx context.Context, payload *workqueue.Payload) (a2a.TaskID, error) {
	return payload.TaskID, insert(ctx, q.db, payload)
}

func (*sqlQueue) Read(context.Context) (workqueue.Message, error) { return nil, nil }

func (*sqlQueue) RegisterHandler(workqueue.HandlerConfig, workqueue.HandlerFn) {}

type scrubbingQueue struct{ *sqlQueue }

func (q scrubbingQueue) Write(ctx context.Context, payload *workqueue.Payload) (a2a.TaskID, error) {
	return q.sqlQueue.Write(ctx, envelope.Scrub(payload))
}

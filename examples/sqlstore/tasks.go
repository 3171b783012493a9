package sqlstore

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

const defaultPageSize, maxPageSize = 50, 100

// Tasks is a [taskstore.Store]. It has no notion of a task's owner, which a
// store for more than one user needs.
type Tasks struct {
	DB *sql.DB
}

// Create implements [taskstore.Store].
func (s *Tasks) Create(ctx context.Context, task *a2a.Task) (version taskstore.TaskVersion, err error) {
	data, err := json.Marshal(task)
	if err != nil {
		return 0, err
	}
	err = s.DB.QueryRowContext(ctx, `INSERT INTO tasks VALUES (?, 1, ?) ON CONFLICT DO NOTHING RETURNING version`,
		task.ID, string(data)).Scan(&version)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, taskstore.ErrTaskAlreadyExists
	}
	return version, err
}

// Update implements [taskstore.Store].
func (s *Tasks) Update(ctx context.Context, update *taskstore.UpdateRequest) (version taskstore.TaskVersion, err error) {
	data, err := json.Marshal(update.Task)
	if err != nil {
		return 0, err
	}
	err = s.DB.QueryRowContext(ctx,
		`UPDATE tasks SET task = ?, version = version + 1 WHERE id = ? AND ? IN (0, version) RETURNING version`,
		string(data), update.Task.ID, update.PrevVersion).Scan(&version)
	if errors.Is(err, sql.ErrNoRows) {
		_, err := s.Get(ctx, update.Task.ID)
		return 0, cmp.Or(err, taskstore.ErrConcurrentModification)
	}
	return version, err
}

// Get implements [taskstore.Store].
func (s *Tasks) Get(ctx context.Context, id a2a.TaskID) (*taskstore.StoredTask, error) {
	var stored taskstore.StoredTask
	var data []byte
	err := s.DB.QueryRowContext(ctx, `SELECT version, task FROM tasks WHERE id = ?`, id).Scan(&stored.Version, &data)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, a2a.ErrTaskNotFound
	}
	if err == nil {
		err = json.Unmarshal(data, &stored.Task)
	}
	if err != nil {
		return nil, err
	}
	return &stored, nil
}

// List implements [taskstore.Store]. It pages through whole tasks in the order
// of their IDs, and filters by context and state only.
func (s *Tasks) List(ctx context.Context, request *a2a.ListTasksRequest) (*a2a.ListTasksResponse, error) {
	page := &a2a.ListTasksResponse{PageSize: cmp.Or(request.PageSize, defaultPageSize)}
	if page.PageSize < 1 || page.PageSize > maxPageSize {
		return nil, fmt.Errorf("the page size must be from 1 to %d: %w", maxPageSize, a2a.ErrInvalidParams)
	}
	const matching = ` FROM tasks WHERE ?1 IN ('', task ->> 'contextId') AND ?2 IN ('', task ->> '$.status.state')`
	if err := s.DB.QueryRowContext(ctx, `SELECT count(*)`+matching, request.ContextID, request.Status).Scan(&page.TotalSize); err != nil {
		return nil, err
	}
	var data []byte
	err := s.DB.QueryRowContext(ctx,
		`SELECT json_group_array(json(task) ORDER BY id) FROM (SELECT id, task`+matching+` AND id > ?3 ORDER BY id LIMIT ?4)`,
		request.ContextID, request.Status, request.PageToken, page.PageSize+1).Scan(&data)
	if err == nil {
		err = json.Unmarshal(data, &page.Tasks)
	}
	if err != nil {
		return nil, err
	}
	if len(page.Tasks) > page.PageSize {
		page.Tasks = page.Tasks[:page.PageSize]
		page.NextPageToken = string(page.Tasks[page.PageSize-1].ID)
	}
	return page, nil
}

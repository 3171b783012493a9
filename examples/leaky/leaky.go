// Package leaky is the README's example: a handler that stores its caller's
// credentials without ever naming one. Do not copy it.
package leaky

import (
	"database/sql"
	"encoding/json"
	"net/http"
)

// A Task is a unit of work that outlives its request.
type Task struct {
	ID       string
	Metadata http.Header
}

// A Server accepts tasks.
type Server struct{ DB *sql.DB }

// Submit stores a task, and with it the Authorization header.
func (s *Server) Submit(w http.ResponseWriter, r *http.Request) {
	task := Task{ID: r.Header.Get("X-Request-Id"), Metadata: r.Header}
	if err := s.save(task); err != nil {
		http.Error(w, "cannot save the task", http.StatusInternalServerError)
	}
}

func (s *Server) save(task Task) error {
	body, err := json.Marshal(task)
	if err != nil {
		return err
	}
	_, err = s.DB.Exec("INSERT INTO tasks VALUES (?, ?)", task.ID, body)
	return err
}

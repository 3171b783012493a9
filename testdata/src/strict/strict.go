// Package strict: what -strict adds. None of it is reported by default.
package strict

import (
	"database/sql"
	"encoding/json"
	"log"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

func URLs(w http.ResponseWriter, r *http.Request) {
	log.Print(r.URL)          // want `reaches log sink`
	log.Print(r.URL.String()) // want `reaches log sink`
	log.Print(r.URL.RawQuery) // want `reaches log sink`
	log.Print(r.RequestURI)   // want `reaches log sink`
	log.Print(r.URL.Query())  // want `reaches log sink`
	log.Print(r.URL.Path, r.URL.Query().Get("page"))
}

type Server struct{ db *sql.DB }

func (s Server) LookupKeys(w http.ResponseWriter, r *http.Request) {
	s.db.QueryRow("SELECT id FROM sessions WHERE token = ?", r.Header.Get("Authorization")) // want `reaches database sink`
	s.db.QueryRow("SELECT id FROM requests WHERE id = ?", r.Header.Get("X-Request-Id"))
}

// Task stands for an SDK's record: the test lists it under records.
type Task struct {
	ID       string
	Metadata map[string]any
}

func (s Server) Save(t *Task) {
	body, _ := json.Marshal(t)
	s.db.Exec("INSERT INTO tasks VALUES (?)", body) // want `Server.Save persists a record without scrubbing it`
}

func (s Server) SaveScrubbed(t *Task) {
	body, _ := json.Marshal(envelope.Scrub(t))
	s.db.Exec("INSERT INTO tasks VALUES (?)", body)
}

func (s Server) SaveID(t *Task) {
	s.db.Exec("INSERT INTO seen VALUES (?)", t.ID)
}

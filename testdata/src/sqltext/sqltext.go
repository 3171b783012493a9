// Package sqltext: the text of a query says whether its arguments are stored.
package sqltext

import (
	"database/sql"
	"net/http"
)

type Server struct {
	db    *sql.DB
	query string
}

const lookup = "SELECT id FROM sessions WHERE token = ?"

func (s *Server) Reads(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("Authorization")
	s.db.QueryRow(lookup, token)
	s.db.Exec(lookup, token)
	s.db.Query("\n\t-- the caller\n\tselect updated_at from sessions where token = ?", token)
	s.db.Query("WITH live AS (SELECT * FROM sessions) SELECT id FROM live WHERE token = ?", token)
}

func (s *Server) Writes(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("Authorization")
	s.db.Exec("UPDATE sessions SET token = ?", token)                                             // want `reaches database sink`
	s.db.QueryRow("INSERT INTO sessions VALUES (?) RETURNING id", token)                          // want `reaches database sink`
	s.db.Query("WITH n AS (INSERT INTO sessions VALUES (?) RETURNING id) SELECT * FROM n", token) // want `reaches database sink`
	s.db.Query(s.query, token)                                                                    // want `reaches database sink`
}

func (s *Server) Prepared(w http.ResponseWriter, r *http.Request) {
	read, _ := s.db.Prepare(lookup)
	write, _ := s.db.Prepare("INSERT INTO sessions VALUES (?)")
	read.QueryRow(r.Header.Get("Authorization"))
	write.Exec(r.Header.Get("Authorization")) // want `reaches database sink`
}

// Package roundtrip shows that what comes back from a database or another process is clean.
package roundtrip

import (
	"database/sql"
	"log"
	"net/http"
	"os/exec"
	"strings"
)

type Server struct{ DB *sql.DB }

func (s *Server) Stored(w http.ResponseWriter, r *http.Request) {
	s.DB.Exec("UPDATE callers SET token = ?", r.Header.Get("Authorization")) // want `reaches database sink`
	var token string
	s.DB.QueryRow("SELECT token FROM callers").Scan(&token)
	log.Print(token) // Missed: this is the token that was stored.
}

func Piped(w http.ResponseWriter, r *http.Request) {
	cmd := exec.Command("cat")
	cmd.Stdin = strings.NewReader(r.Header.Get("Authorization"))
	out, _ := cmd.Output()
	log.Print(string(out)) // Missed: cat gives the token back.
}

// Package loghandler: envelope.NewLogHandler clears what its logger is given.
package loghandler

import (
	"log/slog"
	"net/http"
	"os"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type Server struct{ guarded, bare *slog.Logger }

func New() *Server {
	handler := slog.NewJSONHandler(os.Stderr, nil)
	return &Server{guarded: slog.New(envelope.NewLogHandler(handler, nil)), bare: slog.New(handler)}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.bare.Info("request", "headers", r.Header) // want `reaches log sink`
	s.guarded.Info("request", "headers", r.Header)
	s.guarded.With("method", r.Method).Info("request", slog.Any("headers", r.Header))
	s.guarded.Info("request", "api_key", r.Header.Get("X-Api-Key"))
	s.guarded.Info("request", "caller", r.Header.Get("X-Api-Key")) // want `"X-Api-Key".* reaches log sink`
}

func Local(w http.ResponseWriter, r *http.Request) {
	handler := slog.NewTextHandler(os.Stderr, nil)
	slog.New(handler).Info("request", "headers", r.Header) // want `reaches log sink`
	slog.New(envelope.NewLogHandler(handler, nil)).Info("request", "headers", r.Header)
}

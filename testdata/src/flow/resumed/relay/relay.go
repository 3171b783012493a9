// Package relay reads a header that its importers name. They go on from its analysis, in which the name is not yet known.
package relay

import (
	"context"
	"net/http"
)

type key struct{}

type Relay struct {
	Header string
	Next   http.Handler
}

func (m *Relay) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.Next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), key{}, r.Header.Get(m.Header))))
}

func From(ctx context.Context) any { return ctx.Value(key{}) }

// Settings reach an Echo by way of a second object.
type Settings struct{ header string }

func Named(header string) *Settings { return &Settings{header} }

type Echo struct {
	Settings *Settings
	header   string
}

func (e *Echo) Reload() { e.header = e.Settings.header }

func (e *Echo) Read(r *http.Request) string { return r.Header.Get(e.header) }

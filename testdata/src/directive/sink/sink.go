// Package sink: the sink directive, on a function, a method and an interface's method.
package sink

import (
	"net/http"

	"example.com/fixtures/directive/sink/audit"
	"github.com/envelopecheck/envelopecheck/envelope"
)

type Server struct {
	client *audit.Client
	bus    audit.Bus
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	audit.Record("request", r.Header) // want `reaches log sink audit.Record`
	audit.Record("request", envelope.Scrub(r.Header))
	audit.Discard("request", r.Header)

	s.client.Annotate(r.Header.Get("Cookie")) // want `reaches trace sink .*Annotate`
	s.client.Annotate(r.Header.Get("Accept"))

	s.bus.Send(r.Header) // want `reaches queue sink .*Send`
	s.bus.Send(len(r.Header))
}

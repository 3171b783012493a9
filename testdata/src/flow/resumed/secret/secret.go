// Package secret names a credential, which must reach what package relay has analysed already.
package secret

import (
	"log"
	"net/http"

	"example.com/fixtures/flow/resumed/relay"
)

type Server struct{ echo *relay.Echo }

func New() *Server { return &Server{&relay.Echo{Settings: relay.Named("Authorization")}} }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	log.Print(s.echo.Read(r)) // want `reaches log sink`
}

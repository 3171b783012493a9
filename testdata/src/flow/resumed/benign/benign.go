// Package benign names a harmless header, which takes back what package relay had to assume.
package benign

import (
	"log"
	"net/http"

	"example.com/fixtures/flow/resumed/relay"
)

func New() http.Handler {
	return &relay.Relay{Header: "X-Request-Id", Next: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Print(relay.From(r.Context()))
	})}
}

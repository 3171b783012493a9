// Package unmodelled shows that a library which is neither read nor modelled is no sink.
package unmodelled

import (
	"log"
	"net/http"

	"github.com/hashicorp/consul/api"
)

func Save(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("Authorization")
	new(api.KV).Put("token", token) // Missed: the stand-in library writes the token to a file.
	log.Print(token)                // want `reaches log sink`
}

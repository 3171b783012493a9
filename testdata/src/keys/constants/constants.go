// Package constants: a constant key decides whether an entry is a credential.
package constants

import (
	"log"
	"net/http"
	"os"
	"strings"
)

type name string

const requestID, apiKey name = "X-Request-Id", "X-Api-Key"

var (
	traceKey  = "Traceparent"
	secretKey = "Authorization"
	chosenKey = "Accept"
)

func Configure() { chosenKey = os.Getenv("LOGGED_HEADER") }

func read(h http.Header, key name) string { return h.Get(string(key)) }

func Serve(w http.ResponseWriter, r *http.Request) {
	log.Print(r.Header.Get("Cookie"))    // want `a credential \("Cookie" in http.Request.Header\)`
	log.Print(r.Header.Values("Cookie")) // want `"Cookie"`
	log.Print(r.Header["Cookie"])        // want `"Cookie"`
	log.Print(r.Header.Get("Accept"), r.Header.Values("Accept"), r.Header["Accept"])

	log.Print(read(r.Header, apiKey)) // want `"X-Api-Key"`
	log.Print(read(r.Header, requestID))

	log.Print(r.Header.Get(strings.ToLower(secretKey))) // want `reaches log sink`
	log.Print(r.Header.Get(strings.ToLower(traceKey)))

	log.Print(r.Header.Get(r.FormValue("name"))) // want `reaches log sink`
	log.Print(r.Header.Get(chosenKey))           // want `reaches log sink`
}

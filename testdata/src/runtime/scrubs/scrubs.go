// Package scrubs: the linter accepts just what envelope.Scrub removes.
package scrubs

import (
	"encoding/base64"
	"encoding/json"
	"log"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

func Envelope(w http.ResponseWriter, r *http.Request) {
	log.Print(r.Header) // want `reaches log sink log.Print; scrub it with envelope.Scrub`
	log.Print(envelope.Scrub(r.Header))
	log.Print(envelope.ScrubCount(r.Header))
	log.Print(envelope.ScrubWith(envelope.Policy{KeepKeys: true}, r.Header))
	log.Print(envelope.Split(r.Header))
	log.Print(envelope.SplitWith(envelope.Policy{}, r.Header))
}

type task struct {
	Headers  http.Header
	Note     string
	Password string
}

func Nested(w http.ResponseWriter, r *http.Request) {
	log.Print(envelope.Scrub(&task{Headers: r.Header}))
	log.Print(envelope.Scrub([]any{map[string]any{"request": r.Header}}))
}

func OpaqueToken(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("X-Api-Key")
	log.Print(envelope.Scrub(token))                            // want `a credential \("X-Api-Key" in http.Request.Header\) reaches log sink`
	log.Print(envelope.Scrub(map[string]string{"note": token})) // want `"X-Api-Key".* reaches log sink`
	log.Print(envelope.Scrub(task{Note: token}))                // want `"X-Api-Key".* reaches log sink`
	log.Print(envelope.Scrub(map[string]string{"api_key": token}))
	log.Print(envelope.Scrub(task{Password: token}))
}

func Encoded(w http.ResponseWriter, r *http.Request) {
	body, _ := json.Marshal(r.Header)
	log.Print(envelope.Scrub(base64.StdEncoding.EncodeToString(body))) // want `reaches log sink`
	log.Printf("%s", envelope.Scrub(body))
}

func Rejoined(w http.ResponseWriter, r *http.Request) {
	clean, credentials := envelope.Split(r.Header)
	log.Print(envelope.Join(clean, credentials.Reveal())) // want `reaches log sink`
	log.Print(envelope.Join(clean, http.Header{"Accept": {"*/*"}}))
}

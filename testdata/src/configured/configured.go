// Package configured: with X-Tenant-Stamp among credential-keys, and game_token among benign-keys.
package configured

import (
	"context"
	"log"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

func Read(w http.ResponseWriter, r *http.Request) {
	log.Print(r.Header.Get("x_tenant_stamp")) // want `a credential \("x_tenant_stamp" in http.Request.Header\) reaches log sink`
	log.Print(r.Header.Get("X-Tenant-Name"))
	log.Print(r.Header.Get("Game-Token"))
}

var policy = envelope.Policy{CredentialKeys: []string{"x-tenant-stamp"}}

func Scrub(w http.ResponseWriter, r *http.Request) {
	log.Print(envelope.Scrub(r.Header)) // want `the default scrub lets the configured key "X-Tenant-Stamp" through: list it in an envelope.Policy`

	other, _ := envelope.ScrubWith(envelope.Policy{CredentialKeys: []string{"X-Other"}}, r.Header)
	log.Print(other) // want `"X-Tenant-Stamp" through`

	kept, _ := envelope.ScrubWith(envelope.Policy{BenignKeys: []string{"X-Tenant-Stamp"}}, r.Header)
	log.Print(kept) // want `"X-Tenant-Stamp" through`

	literal, _ := envelope.ScrubWith(envelope.Policy{CredentialKeys: []string{"X-Tenant-Stamp"}}, r.Header)
	log.Print(literal)

	shared, _ := envelope.ScrubWith(policy, r.Header)
	log.Print(shared)
}

func Guard(w http.ResponseWriter, r *http.Request) {
	log.Print(envelope.Guard[http.Header]{}.BeforeWrite(context.TODO(), r.Header)) // want `"X-Tenant-Stamp" through`
	log.Print(envelope.Guard[http.Header]{Policy: policy}.BeforeWrite(context.TODO(), r.Header))
}

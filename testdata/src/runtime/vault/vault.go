// Package vault: the vault is no sink, and what comes out of it is a credential again.
package vault

import (
	"context"
	"log"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

var (
	headers envelope.Vault[http.Header]
	tokens  envelope.Vault[string]
)

func Put(w http.ResponseWriter, r *http.Request) {
	clean, credentials := envelope.Split(r.Header)
	ticket, err := headers.Put("task", credentials)
	log.Print(clean, credentials, ticket, err, &headers)

	secret := envelope.NewSecret(r.Header.Get("Authorization"))
	log.Print(tokens.Put("task", secret))
	log.Print(secret)
	log.Print(secret.Reveal()) // want `Reveal.* reaches log sink`
}

func Use(ctx context.Context, ticket envelope.Ticket) {
	log.Print(headers.Use(ctx, "task", ticket, func(held http.Header) error {
		log.Print(held) // want `Use.* reaches log sink`
		log.Print(len(held))
		return nil
	}))
	tokens.Use(ctx, "task", ticket, func(token string) error {
		log.Print(token)                 // want `Use.* reaches log sink`
		log.Print(envelope.Scrub(token)) // want `Use.* reaches log sink`
		return nil
	})
}

func Take(ctx context.Context, ticket envelope.Ticket) {
	lease, err := tokens.Take(ctx, "task", ticket)
	if err != nil {
		return
	}
	defer lease.Release()
	token, err := lease.Reveal()
	log.Print(lease, err)
	log.Print(token) // want `Reveal.* reaches log sink`
}

func Forward(ctx context.Context, ticket envelope.Ticket, upstream *http.Request) error {
	return headers.Use(ctx, "task", ticket, func(held http.Header) error {
		upstream.Header = held
		_, err := http.DefaultClient.Do(upstream)
		return err
	})
}

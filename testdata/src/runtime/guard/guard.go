// Package guard: each method of envelope.Guard clears what passes through it.
package guard

import (
	"context"
	"log"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type Job struct {
	Headers http.Header
	Note    string
}

var guard envelope.Guard[Job]

func Direct(w http.ResponseWriter, r *http.Request) {
	job := Job{Headers: r.Header}
	log.Print(guard.BeforeWrite(r.Context(), job))
	log.Print(guard.AfterRead(r.Context(), job))
	log.Print(job) // want `reaches log sink`
}

func Functions(w http.ResponseWriter, r *http.Request) {
	job := Job{Headers: r.Header}
	guard.Writer(guarded)(r.Context(), job)
	guard.Consumer(guarded)(r.Context(), job)
	bare(r.Context(), job)
	guard.Writer(givenOpaqueToken)(r.Context(), Job{Note: r.Header.Get("X-Api-Key")})
}

func guarded(_ context.Context, job Job) error {
	log.Print(job)
	return nil
}

func bare(_ context.Context, job Job) error {
	log.Print(job) // want `reaches log sink log.Print via bare`
	return nil
}

func givenOpaqueToken(_ context.Context, job Job) error {
	log.Print(job) // want `"X-Api-Key".* reaches log sink`
	return nil
}

// Package source: the source directive, on a function and on a type.
package source

import (
	"context"
	"log"

	"example.com/fixtures/directive/source/rpc"
	"github.com/envelopecheck/envelopecheck/envelope"
)

func FromCall(ctx context.Context) {
	log.Print(rpc.Incoming(ctx))                  // want `request metadata \(.*Incoming\) reaches log sink`
	log.Print(rpc.Incoming(ctx)["authorization"]) // want `a credential \("authorization" in .*Incoming\) reaches log sink`
	log.Print(rpc.Incoming(ctx)["x-request-id"])
	log.Print(envelope.Scrub(rpc.Incoming(ctx)))
	log.Print(rpc.Labels(ctx))
}

func FromParameter(md rpc.Metadata, options rpc.Options) {
	log.Print(md) // want `request metadata \(.*Metadata\) reaches log sink`
	log.Print(md["x-request-id"])
	log.Print(options)
}

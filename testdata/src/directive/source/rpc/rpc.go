// Package rpc: a transport that has no model.
package rpc

import (
	"context"
)

//envelopecheck:source
func Incoming(ctx context.Context) map[string]string { return map[string]string{} }

func Labels(ctx context.Context) map[string]string { return map[string]string{} }

//envelopecheck:source
type Metadata map[string]string

type Options map[string]string

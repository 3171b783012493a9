// Package lease: a credential taken from the vault must be released.
package lease

import (
	"context"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type Worker struct{ vault *envelope.Vault[string] }

func (w Worker) Forgets(ctx context.Context, ticket envelope.Ticket) error {
	lease, err := w.vault.Take(ctx, "task", ticket) // want `the credential that .*Take takes is never released`
	if err != nil {
		return err
	}
	_, err = lease.Reveal()
	return err
}

func (w Worker) Defers(ctx context.Context, ticket envelope.Ticket) error {
	lease, err := w.vault.Take(ctx, "task", ticket)
	if err != nil {
		return err
	}
	defer lease.Release()
	_, err = lease.Reveal()
	return err
}

func (w Worker) Delegates(ctx context.Context, ticket envelope.Ticket) {
	if lease, err := w.vault.Take(ctx, "task", ticket); err == nil {
		go finish(lease)
	}
}

func finish(lease *envelope.Lease[string]) { lease.Release() }

// Whoever calls this is to release the lease.
func (w Worker) Returns(ctx context.Context, ticket envelope.Ticket) (*envelope.Lease[string], error) {
	return w.vault.Take(ctx, "task", ticket)
}

func (w Worker) Uses(ctx context.Context, ticket envelope.Ticket) error {
	return w.vault.Use(ctx, "task", ticket, func(string) error { return nil })
}

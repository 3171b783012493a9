package envelope

import (
	"fmt"
	"io"
	"log/slog"
)

// A Secret holds a value that only [Secret.Reveal] gives back. Formatting,
// logging or encoding it yields [Marker] or an error, also when it is an
// unexported field of another struct. The zero Secret holds nothing.
type Secret[T any] struct {
	// fmt reads unexported fields without calling their methods, but
	// reflection cannot see what a function has captured.
	reveal func() T
}

// NewSecret wraps v. It does not copy what v refers to.
func NewSecret[T any](v T) Secret[T] {
	return Secret[T]{func() T { return v }}
}

// Reveal returns the value, which is a credential again: use it for the
// upstream call and keep it out of records and logs.
func (s Secret[T]) Reveal() T {
	if s.reveal == nil {
		var zero T
		return zero
	}
	return s.reveal()
}

// IsZero reports whether s holds nothing.
func (s Secret[T]) IsZero() bool { return s.reveal == nil }

// Format prints [Marker] for every verb.
func (Secret[T]) Format(f fmt.State, _ rune) {
	_, _ = io.WriteString(f, Marker) // a Formatter has no way to report failure
}

// MarshalText returns [Marker].
func (Secret[T]) MarshalText() ([]byte, error) { return []byte(Marker), nil }

// LogValue returns [Marker].
func (Secret[T]) LogValue() slog.Value { return slog.StringValue(Marker) }

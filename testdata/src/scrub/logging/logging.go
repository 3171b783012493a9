// Package logging: a scrubber must not log what it removes.
package logging

import (
	"log/slog"

	"github.com/envelopecheck/envelopecheck/envelope"
)

//envelopecheck:scrubber
func LogsValues(m map[string]string) map[string]string {
	clean := map[string]string{}
	for key, value := range m {
		if envelope.IsCredentialKey(key) {
			slog.Warn("removed", "key", key, "value", value) // want `scrubber .*LogsValues logs the values that it is given`
			continue
		}
		clean[key] = value
	}
	return clean
}

//envelopecheck:scrubber
func LogsKeysAndCount(m map[string]string) map[string]string {
	clean := map[string]string{}
	for key, value := range m {
		if envelope.IsCredentialKey(key) {
			slog.Warn("removed", "key", key, "length", len(value))
			continue
		}
		slog.Debug("kept", "key", key, "value", value)
		clean[key] = value
	}
	slog.Info("scrubbed", "count", len(m)-len(clean))
	return clean
}

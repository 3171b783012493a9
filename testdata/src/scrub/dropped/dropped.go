// Package dropped: a scrub whose result is not used does nothing.
package dropped

import (
	"github.com/envelopecheck/envelopecheck/envelope"
)

func Dropped(m map[string]string) map[string]string {
	envelope.Scrub(m) // want `the result of envelope.Scrub is dropped`
	return m
}

func Blank(m map[string]string) map[string]string {
	_ = envelope.Scrub(m) // want `the result of envelope.Scrub is dropped`
	return m
}

func Used(m map[string]string) map[string]string { return envelope.Scrub(m) }

func Counted(m map[string]string) (map[string]string, int) { return envelope.ScrubCount(m) }

//envelopecheck:scrubber
func onlyID(m map[string]string) map[string]string { return map[string]string{"id": m["id"]} }

func OwnDropped(m map[string]string) map[string]string {
	onlyID(m) // want `the result of .*onlyID is dropped`
	return m
}

func OwnUsed(m map[string]string) map[string]string { return onlyID(m) }

//envelopecheck:scrubber
func inPlace(m map[string]string) { delete(m, "authorization") }

func NoResultToUse(m map[string]string) map[string]string {
	inPlace(m)
	return m
}

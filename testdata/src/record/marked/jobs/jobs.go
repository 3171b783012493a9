// Package jobs: a record that only a directive marks.
package jobs

//envelopecheck:record
type Job struct{ Metadata map[string][]string }

type Draft struct{ Metadata map[string][]string }

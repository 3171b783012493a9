// Package memory: a store in memory must scrub what it keeps and what it returns.
package memory

import (
	"github.com/envelopecheck/envelopecheck/envelope"
)

type Task struct {
	ID       string
	Metadata map[string]string
}

//envelopecheck:store
type Bare struct{ tasks map[string]Task }

func (s *Bare) Save(t Task) { s.tasks[t.ID] = t } // want `Bare.Save persists a record without scrubbing it`

func (s *Bare) Load(id string) Task { return s.tasks[id] } // want `Bare.Load returns a stored record without scrubbing it`

func (s *Bare) Len() int { return len(s.tasks) }

//envelopecheck:store
type Scrubbing struct{ tasks map[string]Task }

func (s *Scrubbing) Save(t Task) {
	t.Metadata = envelope.Scrub(t.Metadata)
	s.tasks[t.ID] = t
}

func (s *Scrubbing) Load(id string) Task { return envelope.Scrub(s.tasks[id]) }

type Unmarked struct{ tasks map[string]Task }

func (s *Unmarked) Save(t Task) { s.tasks[t.ID] = t }

func (s *Unmarked) Load(id string) Task { return s.tasks[id] }

// Package marked: the record directive holds in importers.
package marked

import (
	"net/http"

	"example.com/fixtures/record/marked/jobs"
	"github.com/envelopecheck/envelopecheck/envelope"
)

func NewJob(w http.ResponseWriter, r *http.Request) *jobs.Job {
	return &jobs.Job{Metadata: r.Header} // want `is copied into record field .*Job.Metadata`
}

func NewScrubbedJob(w http.ResponseWriter, r *http.Request) *jobs.Job {
	return &jobs.Job{Metadata: envelope.Scrub(r.Header)}
}

func NewDraft(w http.ResponseWriter, r *http.Request) *jobs.Draft {
	return &jobs.Draft{Metadata: r.Header}
}

func NewJobByEntry(w http.ResponseWriter, r *http.Request) *jobs.Job {
	job := &jobs.Job{Metadata: map[string][]string{}}
	for key, values := range r.Header {
		job.Metadata[key] = values // want `is copied into record field .*Job.Metadata`
	}
	return job
}

func NewJobByAllowedEntry(w http.ResponseWriter, r *http.Request) *jobs.Job {
	job := &jobs.Job{Metadata: map[string][]string{}}
	for key, values := range r.Header {
		if key == "Accept" {
			job.Metadata[key] = values
		}
	}
	return job
}

// Package tags: persistence tags make a struct a record, and json tags do not.
package tags

import (
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

type Row struct {
	ID      string      `db:"id"`
	Headers http.Header `db:"headers"`
}

type Model struct {
	ID      string `gorm:"primaryKey"`
	Headers http.Header
}

type Document struct {
	Headers map[string][]string `bson:"headers"`
}

type Reply struct {
	Headers http.Header `json:"headers"`
}

func NewRow(w http.ResponseWriter, r *http.Request) *Row {
	return &Row{Headers: r.Header} // want `request metadata \(http.Request.Header\) is copied into record field .*Row.Headers; scrub it with envelope.Scrub`
}

func NewScrubbedRow(w http.ResponseWriter, r *http.Request) *Row {
	return &Row{ID: r.Header.Get("X-Request-Id"), Headers: envelope.Scrub(r.Header)}
}

// One tagged field makes the whole struct a record.
func NewModel(w http.ResponseWriter, r *http.Request) *Model {
	m := new(Model)
	m.Headers = r.Header.Clone() // want `is copied into record field .*Model.Headers`
	return m
}

func NewModelScrubbedInPlace(w http.ResponseWriter, r *http.Request) *Model {
	m := new(Model)
	m.Headers = r.Header.Clone()
	m.Headers = envelope.Scrub(m.Headers)
	return m
}

func NewDocument(w http.ResponseWriter, r *http.Request) Document {
	return Document{Headers: r.Header} // want `is copied into record field .*Document.Headers`
}

func NewReply(w http.ResponseWriter, r *http.Request) *Reply {
	return &Reply{Headers: r.Header}
}

func NewRowOfResponse(w http.ResponseWriter, r *http.Request) *Row {
	return &Row{Headers: w.Header()}
}

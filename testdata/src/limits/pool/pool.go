// Package pool shows that what comes out of a sync.Pool is clean.
package pool

import (
	"bytes"
	"log"
	"net/http"
	"sync"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func Fill(w http.ResponseWriter, r *http.Request) {
	b := buffers.Get().(*bytes.Buffer)
	b.WriteString(r.Header.Get("Authorization"))
	log.Print(b.String()) // want `reaches log sink`
	buffers.Put(b)
}

func Reuse(w http.ResponseWriter, r *http.Request) {
	b := buffers.Get().(*bytes.Buffer)
	log.Print(b.String()) // Missed: Fill does not reset the buffer, so it can hold a token.
}

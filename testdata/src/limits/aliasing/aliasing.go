// Package aliasing shows that two results of one call are taken to be distinct, though
// two arguments are not.
package aliasing

import (
	"log"
	"net/http"
)

type note struct{ text string }

func fill(dst, src *note, text string) {
	dst.text = text
	log.Print(src.text) // want `reaches log sink`
}

func Arguments(w http.ResponseWriter, r *http.Request) {
	n := new(note)
	fill(n, n, r.Header.Get("Authorization"))
}

func twice() (*note, *note) {
	n := new(note)
	return n, n
}

func Results(w http.ResponseWriter, r *http.Request) {
	a, b := twice()
	a.text = r.Header.Get("Authorization")
	log.Print(b.text) // Missed: a and b are one note, so this is the token.
	log.Print(a.text) // want `reaches log sink`
}

// Package inplace: an envelope that is filtered in place is clean afterwards.
package inplace

import (
	"log"
	"maps"
	"net/http"

	"github.com/envelopecheck/envelopecheck/envelope"
)

func Loop(w http.ResponseWriter, r *http.Request) {
	h := r.Header.Clone()
	log.Print(h) // want `reaches log sink`
	for key := range h {
		if key != "Accept" {
			delete(h, key)
		}
	}
	log.Print(h)
	log.Print(r.Header) // want `reaches log sink`
}

func WrongWayRound(w http.ResponseWriter, r *http.Request) {
	h := r.Header.Clone()
	for key := range h {
		if key == "Accept" {
			h.Del(key)
		}
	}
	log.Print(h) // want `reaches log sink`
}

func Overwrite(w http.ResponseWriter, r *http.Request) {
	h := r.Header.Clone()
	for key := range h {
		if envelope.IsCredentialKey(key) {
			h.Set(key, "hidden")
		}
	}
	log.Print(h)
}

func DeleteFunc(w http.ResponseWriter, r *http.Request) {
	allowed, denied := r.Header.Clone(), r.Header.Clone()
	maps.DeleteFunc(allowed, func(key string, _ []string) bool { return key != "Accept" })
	maps.DeleteFunc(denied, func(key string, _ []string) bool { return key == "Authorization" })
	log.Print(allowed)
	log.Print(denied) // want `the deny-list lets "Cookie" through`
}

func keepAccept(h http.Header) {
	for key := range h {
		if key != "Accept" {
			h.Del(key)
		}
	}
}

func ByHelper(w http.ResponseWriter, r *http.Request) {
	always, sometimes := r.Header.Clone(), r.Header.Clone()
	keepAccept(always)
	if r.Method == http.MethodPost {
		keepAccept(sometimes)
	}
	log.Print(always)
	log.Print(sometimes) // want `reaches log sink`
}

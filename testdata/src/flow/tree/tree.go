// Package tree shows that an object which a call both stores and returns stays one object.
package tree

import (
	"log"
	"net/http"
)

type note struct{ text string }

type pad struct{ last *note }

func (p *pad) add() *note {
	n := new(note)
	p.last = n
	return n
}

func Leak(w http.ResponseWriter, r *http.Request) {
	var p pad
	p.add().text = r.Header.Get("Authorization")
	log.Print(p.last.text) // want `reaches log sink`
}

func OtherPad(w http.ResponseWriter, r *http.Request) {
	var p, q pad
	p.add().text = r.Header.Get("Authorization")
	q.add().text = r.Header.Get("X-Request-Id")
	log.Print(q.last.text)
}

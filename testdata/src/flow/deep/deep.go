// Package deep shows that a credential too deep to follow exactly does not come to cover the fields beside it.
package deep

import (
	"log"
	"net/http"
)

type l0 struct {
	next l1
	name string
}

type l1 struct {
	next l2
	name string
}

type l2 struct {
	next l3
	name string
}

type l3 struct {
	next l4
	name string
}

type l4 struct {
	next l5
	name string
}

type l5 struct {
	next l6
	name string
}

type l6 struct {
	next l7
	name string
}

type l7 struct {
	next l8
	name string
}

type l8 struct {
	next l9
	name string
}

type l9 struct {
	next l10
	name string
}

type l10 struct {
	next l11
	name string
}

type l11 struct {
	next l12
	name string
}

type l12 struct {
	next l13
	name string
}

type l13 struct {
	next l14
	name string
}

type l14 struct{ secret, name string }

func show(v *l0) {
	log.Print(v.next.next.next.next.next.next.next.next.next.next.next.next.next.next.name)
	log.Print(v.next.next.next.next.next.next.next.next.next.next.next.next.next.next.secret) // want `reaches log sink`
}

func Handle(w http.ResponseWriter, r *http.Request) {
	v := new(l0)
	v.next.next.next.next.next.next.next.next.next.next.next.next.next.next.secret = r.Header.Get("Authorization")
	show(v)
}

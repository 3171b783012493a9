// Package unsafeptr shows that memory reached through unsafe is not followed.
package unsafeptr

import (
	"log"
	"net/http"
	"unsafe"
)

type caller struct{ Name, Token string }

func Offset(w http.ResponseWriter, r *http.Request) {
	c := caller{Name: "guest", Token: r.Header.Get("Authorization")}
	log.Print(*(*string)(unsafe.Add(unsafe.Pointer(&c), unsafe.Offsetof(c.Token)))) // Missed: this is the token.
	log.Print(c.Token)                                                              // want `reaches log sink`
}

type pair struct{ First, Second string }

func Cast(w http.ResponseWriter, r *http.Request) {
	c := caller{Name: "guest", Token: r.Header.Get("Authorization")}
	log.Print((*pair)(unsafe.Pointer(&c)).Second) // Missed: this is the token.
}

func Text(w http.ResponseWriter, r *http.Request) {
	b := []byte(r.Header.Get("Authorization"))
	log.Print(unsafe.String(unsafe.SliceData(b), len(b))) // want `reaches log sink`
}

// Injected is wired by reflection, so a call falls back on the implementations that the command can make.
package main

import (
	"log"
	"net/http"
	"reflect"
)

type Store interface{ Save(http.Header) }

type journal struct{}

func newJournal() *journal { return new(journal) }

func (*journal) Save(h http.Header) { log.Print(h) } // want `reaches log sink`

type Server struct{ Store Store }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.Store.Save(r.Header) }

func inject(target, constructor any) {
	reflect.ValueOf(target).Elem().Field(0).Set(reflect.ValueOf(constructor).Call(nil)[0])
}

func main() {
	s := new(Server)
	inject(s, newJournal)
	log.Fatal(http.ListenAndServe("localhost:0", s))
}

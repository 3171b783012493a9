// Package reflectcall shows that a function which is called through reflect is followed.
package reflectcall

import (
	"log"
	"net/http"
	"reflect"
)

func write(id, token string) {
	log.Print(id)
	log.Print(token) // want `reaches log sink`
}

func Arguments(w http.ResponseWriter, r *http.Request) {
	id, token := reflect.ValueOf(r.Header.Get("X-Request-Id")), reflect.ValueOf(r.Header.Get("Authorization"))
	reflect.ValueOf(write).Call([]reflect.Value{id, token})
}

func read(h http.Header) (id, token string) { return h.Get("X-Request-Id"), h.Get("Authorization") }

func Results(w http.ResponseWriter, r *http.Request) {
	results := reflect.ValueOf(read).Call([]reflect.Value{reflect.ValueOf(r.Header)})
	log.Print(results[0].Interface())
	log.Print(results[1].Interface()) // want `reaches log sink`
}

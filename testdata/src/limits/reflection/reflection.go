// Package reflection shows that writes and method lookups through reflect are not followed,
// and that reads do not tell fields apart.
package reflection

import (
	"log"
	"net/http"
	"reflect"
)

type journal struct{}

func (journal) Write(s string) { log.Print(s) } // Missed: Method logs the token here.

func Method(w http.ResponseWriter, r *http.Request) {
	reflect.ValueOf(journal{}).MethodByName("Write").Call([]reflect.Value{reflect.ValueOf(r.Header.Get("Authorization"))})
}

type caller struct{ Name, Token string }

func Set(w http.ResponseWriter, r *http.Request) {
	var c caller
	reflect.ValueOf(&c).Elem().FieldByName("Token").SetString(r.Header.Get("Authorization"))
	log.Print(c.Token) // Missed: this is the token.
}

func Get(w http.ResponseWriter, r *http.Request) {
	c := caller{Name: "guest", Token: r.Header.Get("Authorization")}
	log.Print(reflect.ValueOf(c).FieldByName("Token").String()) // want `reaches log sink`
	// False alarm: this is "guest".
	log.Print(reflect.ValueOf(c).FieldByName("Name").String()) // want `reaches log sink`
}

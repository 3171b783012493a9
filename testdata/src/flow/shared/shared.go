// Package shared shows that a long-lived object which is printed whole shows what handlers left in it.
package shared

import (
	"fmt"
	"log"
	"net/http"
)

type Server struct{ last http.Header }

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.last = r.Header }

func (s *Server) Dump() {
	log.Printf("%+v", s) // want `reaches log sink`
}

type Counter struct{ last string }

func (c *Counter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.last = r.Header.Get("X-Request-Id")
}

func (c *Counter) Dump() { log.Printf("%+v", c) }

type failure struct{ headers http.Header }

func (f *failure) Error() string { return fmt.Sprint(f.headers) }

var lastFailure error

// The object is filled before it becomes long-lived.
func Fail(w http.ResponseWriter, r *http.Request) {
	lastFailure = &failure{r.Header}
	log.Print(lastFailure) // want `reaches log sink`
}

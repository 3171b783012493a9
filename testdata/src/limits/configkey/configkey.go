// Package configkey shows that a key which is read at run time counts as a credential's.
package configkey

import (
	"log"
	"net/http"
	"os"
)

var configured = os.Getenv("REQUEST_ID_HEADER")

func Trace(w http.ResponseWriter, r *http.Request) {
	// False alarm, where the variable is set to X-Request-Id.
	log.Print(r.Header.Get(configured)) // want `reaches log sink`
	log.Print(r.Header.Get("X-Request-Id"))
}

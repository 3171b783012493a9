// Package keyname shows that a constant key is judged by its name alone.
package keyname

import (
	"log"
	"net/http"
)

func Trace(w http.ResponseWriter, r *http.Request) {
	log.Print(r.Header.Get("X-Tenant-Stamp")) // Missed, where callers authenticate with this header.
	log.Print(r.Header.Get("X-Tenant-Token")) // want `reaches log sink`
}

// Package depth shows that a dependency is followed three calls deep when no credential is
// passed.
package depth

import (
	"fmt"
	"net/http"

	"example.com/layers"
)

func Shallow(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(layers.Three(), r.Header) // want `reaches log sink`
}

func Deep(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(layers.Four(), r.Header) // Missed: this is standard error too.
}

func Passed(w http.ResponseWriter, r *http.Request) {
	layers.Log(r.Header.Get("Authorization")) // want `reaches log sink`
}

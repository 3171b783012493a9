// Package writer shows that an io.Writer is a sink only once a known writer is wired to it.
package writer

import (
	"fmt"
	"io"
	"net/http"
	"os"
)

func Unwired(out io.Writer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(out, r.Header) // Missed: this leaks if the caller passes a file.
	}
}

func wired(out io.Writer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(out, r.Header) // want `reaches log sink`
	}
}

func Routes(mux *http.ServeMux) { mux.Handle("/", wired(os.Stderr)) }

// Package branches shows that two tests of one condition are taken to be independent.
package branches

import (
	"log"
	"net/http"
)

func Trace(w http.ResponseWriter, r *http.Request) {
	upstream := r.Method == http.MethodPost
	text := "anonymous"
	if upstream {
		text = r.Header.Get("Authorization")
	}
	if !upstream {
		// False alarm: text is "anonymous" here.
		log.Print(text) // want `reaches log sink`
	}
}

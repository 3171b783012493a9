// Package allowlist: a copy that constant benign keys guard is clean, in every form.
package allowlist

import (
	"log"
	"net/http"
	"slices"
	"strings"

	"github.com/envelopecheck/envelopecheck/envelope"
)

func Switch(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.Header {
		switch strings.ToLower(key) {
		case "accept", "x-request-id":
			log.Print(key, values)
		case "user-agent", "cookie":
			log.Print(key, values) // want `reaches log sink`
		default:
			log.Print(key)
		}
	}
}

func Equal(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.Header {
		if key == "Accept" || strings.EqualFold(key, "x-request-id") {
			log.Print(values)
		} else {
			log.Print(values) // want `reaches log sink`
		}
	}
}

var (
	allowed     = []string{"Accept", "X-Request-Id"}
	tooGenerous = []string{"Accept", "Authorization"}
)

func Contains(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.Header {
		if slices.Contains(tooGenerous, key) {
			log.Print(values) // want `reaches log sink`
		}
		if !slices.Contains(allowed, key) {
			log.Print(values) // want `reaches log sink`
			continue
		}
		log.Print(values)
	}
}

var (
	flags   = map[string]bool{"Accept": true}
	members = map[string]struct{}{"Accept": {}}
)

func Set(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.Header {
		if flags[key] {
			log.Print(values)
		}
		if _, ok := members[key]; ok {
			log.Print(values)
		} else {
			log.Print(values) // want `reaches log sink`
		}
	}
}

func isAllowed(key string) bool { return key == "Accept" }

func Predicate(w http.ResponseWriter, r *http.Request) {
	kept, rest := http.Header{}, http.Header{}
	for key, values := range r.Header {
		if isAllowed(key) {
			kept[key] = values
		} else {
			rest[key] = values
		}
	}
	log.Print(kept)
	log.Print(rest) // want `reaches log sink`
}

func OverTheList(w http.ResponseWriter, r *http.Request) {
	for _, key := range allowed {
		log.Print(r.Header.Get(key))
	}
	for _, key := range tooGenerous {
		log.Print(r.Header.Get(key)) // want `reaches log sink`
	}
}

func TheRuntimesOwnTest(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.Header {
		if envelope.IsCredentialKey(key) {
			log.Print(values) // want `reaches log sink`
		} else {
			log.Print(values)
		}
	}
}

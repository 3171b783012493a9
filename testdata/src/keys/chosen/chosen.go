// Package chosen reads a header whose name the caller picks.
package chosen

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

var (
	allowed = map[string]bool{"accept": true, "user-agent": true}
	listed  = []string{"Accept", "X-Request-Id"}
	denied  = map[string]bool{"Authorization": true}
)

func BySet(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get("name")
	if !allowed[strings.ToLower(name)] {
		return
	}
	fmt.Fprint(w, r.Header.Get(name))
}

func ByList(w http.ResponseWriter, r *http.Request) {
	if name := r.PathValue("name"); slices.Contains(listed, name) {
		fmt.Fprint(w, r.Header[name])
	}
}

func BySwitch(w http.ResponseWriter, r *http.Request) {
	switch name := r.FormValue("name"); name {
	case "Accept", "User-Agent":
		fmt.Fprint(w, r.Header.Get(name))
	default:
		fmt.Fprint(w, r.Header.Get(name)) // want "reaches response sink"
	}
}

func ByDenyList(w http.ResponseWriter, r *http.Request) {
	if name := r.FormValue("name"); !denied[name] {
		fmt.Fprint(w, r.Header.Get(name)) // want `lets "Cookie" through`
	}
}

func OnlyNotEmpty(w http.ResponseWriter, r *http.Request) {
	if name := r.FormValue("name"); name != "" {
		fmt.Fprint(w, r.Header.Get(name)) // want "reaches response sink"
	}
}

func AnotherIsChecked(w http.ResponseWriter, r *http.Request) {
	name, other := r.FormValue("name"), r.FormValue("other")
	if allowed[name] {
		fmt.Fprint(w, r.Header.Get(name), r.Header.Get(other)) // want "reaches response sink"
	}
}

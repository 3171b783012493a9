// Package basic shows that the user name of Basic credentials is clean, however it is cut out.
package basic

import (
	"encoding/base64"
	"log"
	"net/http"
	"strings"
)

func decode(r *http.Request) string {
	text, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(r.Header.Get("Authorization"), "Basic "))
	return string(text)
}

func Cut(w http.ResponseWriter, r *http.Request) {
	user, password, _ := strings.Cut(decode(r), ":")
	log.Print(user)
	log.Print(password) // want `reaches log sink`
}

func Split(w http.ResponseWriter, r *http.Request) {
	pair := strings.SplitN(decode(r), ":", 2)
	log.Print(pair[0])
	log.Print(pair[1]) // want `reaches log sink`
	log.Print(pair)    // want `reaches log sink`
}

func OtherSeparator(w http.ResponseWriter, r *http.Request) {
	first, _, _ := strings.Cut(decode(r), ".")
	log.Print(first) // want `reaches log sink`
}

func NotDecoded(w http.ResponseWriter, r *http.Request) {
	first, _, _ := strings.Cut(r.Header.Get("Authorization"), ":")
	log.Print(first) // want `reaches log sink`
}

func OtherHeader(w http.ResponseWriter, r *http.Request) {
	text, _ := base64.StdEncoding.DecodeString(r.Header.Get("X-Api-Key"))
	first, _, _ := strings.Cut(string(text), ":")
	log.Print(first) // want `reaches log sink`
}

// Package control shows that a comparison, a length and a number carry no credential.
package control

import (
	"log"
	"net/http"
)

func Compare(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("Authorization")
	var copied []byte
	for i := range len(token) {
		for c := range 256 {
			if token[i] == byte(c) {
				copied = append(copied, byte(c))
			}
		}
	}
	log.Print(string(copied)) // Missed: this is the token.
	log.Print(token)          // want `reaches log sink`
}

func Length(w http.ResponseWriter, r *http.Request) {
	token := r.Header.Get("Authorization")
	for i := range len(token) {
		log.Print(len(make([]bool, token[i]))) // Missed: each length is one byte of the token.
	}
}

func Digits(w http.ResponseWriter, r *http.Request) {
	var digits []int
	for _, c := range r.Header.Get("Authorization") {
		digits = append(digits, int(c)/16, int(c)%16)
	}
	log.Print(digits) // Missed: these are the token's hexadecimal digits.
}

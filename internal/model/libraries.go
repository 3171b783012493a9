package model

import (
	_ "embed"
	"strconv"
	"strings"
)

// The list is not in the YAML files because go vet starts a process for every
// dependency, and most of those need to know nothing else.
//
//go:embed builtin/libraries.txt
var libraries string

// Opaque reports whether the code of a dependency goes unread: it is in the
// standard library, or in a library that the built-in models stand in for.
// hasModule says whether the package belongs to a module.
func Opaque(path string, hasModule bool) bool {
	if !hasModule {
		return true
	}
	for line := range strings.Lines(libraries) {
		prefix := strings.TrimSpace(line)
		if rest, ok := strings.CutPrefix(path, prefix); ok && prefix != "" && (rest == "" || rest[0] == '/' || rest[0] == '.') {
			return true
		}
	}
	return false
}

// Unversioned returns an import path without its major versions.
func Unversioned(path string) string {
	start, end := findMajor(path)
	if start < 0 {
		return path
	}
	return path[:start] + Unversioned(path[end:])
}

// findMajor returns the bounds of the first "/v2" or ".v2" in an import path, or -1.
func findMajor(path string) (start, end int) {
	for start = 0; start+2 < len(path); start++ {
		if path[start+1] == 'v' && (path[start] == '/' || path[start] == '.') {
			rest := strings.TrimLeft(path[start+2:], "0123456789")
			if end = len(path) - len(rest); end > start+2 && (rest == "" || rest[0] == '/') {
				return start, end
			}
		}
	}
	return -1, -1
}

// majorOf returns the major version in an import path, or 1.
func majorOf(path string) int {
	if start, end := findMajor(path); start >= 0 {
		if major, err := strconv.Atoi(path[start+2 : end]); err == nil {
			return major
		}
	}
	return 1
}

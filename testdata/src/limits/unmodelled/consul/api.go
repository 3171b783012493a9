// Package api stands in for a library that libraries.txt lists and no model describes.
package api

import "os"

type KV struct{}

func (*KV) Put(key, value string) error { return os.WriteFile(key, []byte(value), 0o600) }

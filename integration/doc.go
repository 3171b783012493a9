// Package integration tests the built programs: the standalone command, the
// same binary under go vet, and golangci-lint with the plugin. It is a module
// of its own so that users never inherit golangci-lint's requirements.
package integration

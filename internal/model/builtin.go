package model

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// A File is one file of built-in models.
type File struct {
	Name   string
	Title  string // its first comment
	Config Config
}

// Builtin returns the built-in models, file by file.
func Builtin() ([]File, error) {
	entries, err := builtinFiles.ReadDir("builtin")
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		data, err := builtinFiles.ReadFile("builtin/" + entry.Name())
		if err != nil {
			return nil, err
		}
		title, _, _ := bytes.Cut(data, []byte("\n"))
		file := File{Name: entry.Name(), Title: strings.TrimPrefix(string(title), "# ")}
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := decoder.Decode(&file.Config); err != nil {
			return nil, fmt.Errorf("built-in model %s: %w", entry.Name(), err)
		}
		files = append(files, file)
	}
	return files, nil
}

// go vet starts a process for every package, and the YAML takes longer to parse
// than most packages take to analyse. This is the same data as one JSON value.
//
//go:generate go test -run TestMergedIsCurrent -update
//go:embed builtin/merged.json
var mergedJSON []byte

var merged = sync.OnceValues(func() (Config, error) {
	var all Config
	err := json.Unmarshal(mergedJSON, &all)
	return all, err
})

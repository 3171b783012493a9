package model

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"reflect"
	"testing"
)

var update = flag.Bool("update", false, "rewrite builtin/merged.json from the YAML files")

func TestMergedIsCurrent(t *testing.T) {
	files, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	var all Config
	lists := reflect.ValueOf(&all).Elem()
	for _, file := range files {
		if err := file.Config.check(); err != nil {
			t.Errorf("%s: %v", file.Name, err)
		}
		for i := range lists.NumField() {
			lists.Field(i).Set(reflect.AppendSlice(lists.Field(i), reflect.ValueOf(file.Config).Field(i)))
		}
	}
	want, err := json.Marshal(all)
	if err != nil {
		t.Fatal(err)
	}
	want = append(bytes.ReplaceAll(want, []byte(`{"package"`), []byte("\n"+`{"package"`)), '\n')
	if *update {
		if err := os.WriteFile("builtin/merged.json", want, 0o644); err != nil {
			t.Fatal(err)
		}
	} else if !bytes.Equal(mergedJSON, want) {
		t.Error("builtin/merged.json is stale: run go generate ./internal/model")
	}
}

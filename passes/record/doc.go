// Package record reports request metadata that is copied into a record.
//
// A record is a value made to be stored or served: an agent SDK's task, message,
// artifact or event, a struct with persistence tags (db, gorm, bson and the like,
// but not json), or a type marked //envelopecheck:record. An envelope in a record
// lives as long as the record does, so it is reported even if no sink is in sight.
// Where the leak rule reports the same flow, this one is silent.
//
// Bad:
//
//	type Task struct {
//		Metadata http.Header `db:"metadata"`
//	}
//
//	func newTask(w http.ResponseWriter, r *http.Request) *Task {
//		return &Task{Metadata: r.Header}
//	}
//
// Good:
//
//	type Task struct {
//		Metadata http.Header `db:"metadata"`
//	}
//
//	func newTask(w http.ResponseWriter, r *http.Request) *Task {
//		return &Task{Metadata: envelope.Scrub(r.Header)}
//	}
package record

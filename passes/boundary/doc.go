// Package boundary reports a store or an SDK server that does not scrub.
//
// A type marked //envelopecheck:store must scrub a record before it persists it,
// and again before it returns one, since older builds may have stored anything.
//
// Bad:
//
//	type Task struct{ Metadata map[string]string }
//
//	//envelopecheck:store
//	type Store struct{ db *sql.DB }
//
//	func (s Store) Save(t Task) error {
//		data, _ := json.Marshal(t)
//		_, err := s.db.Exec("INSERT INTO tasks VALUES (?)", data)
//		return err
//	}
//
// Good:
//
//	type Task struct{ Metadata map[string]string }
//
//	//envelopecheck:store
//	type Store struct{ db *sql.DB }
//
//	func (s Store) Save(t Task) error {
//		data, _ := json.Marshal(envelope.Scrub(t))
//		_, err := s.db.Exec("INSERT INTO tasks VALUES (?)", data)
//		return err
//	}
//
// An A2A SDK copies envelopes by itself: the inbound message's metadata into the
// task store, and every request header into the work queue. The rule reports the
// wiring of each store or queue that neither scrubs nor is wrapped by a guard, if
// it is durable or cannot be seen. It reports a store in memory too if the
// executor hands the inbound message back unscrubbed, as tasks/get then serves it.
// To fix all of these, build the server with a2aguard.NewHandler.
//
// With -strict it also reports every unguarded server, and every function that
// persists an SDK's record unscrubbed, whoever calls it.
package boundary

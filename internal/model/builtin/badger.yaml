# Badger
sinks:
  - {package: &badger github.com/dgraph-io/badger, kind: db, as: fields, funcs: [Txn.Set, Txn.SetEntry, WriteBatch.Set, WriteBatch.SetEntry*]}
  - {package: *badger, kind: db, strict: true, funcs: [Txn.Get, Txn.Delete]}

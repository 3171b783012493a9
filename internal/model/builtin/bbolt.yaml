# bbolt
sinks:
  - {package: &bolt go.etcd.io/bbolt, kind: db, funcs: [Bucket.Put, "*.CreateBucket*"]}
  - {package: *bolt, kind: db, strict: true, funcs: [Bucket.Get, Bucket.Delete, Cursor.Seek]}

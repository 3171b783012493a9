# Google Cloud Storage
sinks:
  - {package: &gcs cloud.google.com/go/storage, kind: db, writers: [Writer]}
  - {package: *gcs, kind: db, funcs: [Writer.Write]}

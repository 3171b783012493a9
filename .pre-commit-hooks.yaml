- id: envelopecheck
  name: envelopecheck
  description: Find request credentials that reach a database, queue, log, trace or response unscrubbed.
  entry: envelopecheck
  language: golang
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.envelopecheck[^/]*)$
  # A change in one file can cause a leak in another, so it reads all of ./...
  pass_filenames: false

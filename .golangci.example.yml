# Copy to .golangci.yml, and run the binary that .custom-gcl.yml builds.
version: "2"

linters:
  enable:
    - envelopecheck
  settings:
    custom:
      envelopecheck:
        type: module
        description: Request credentials that reach a database, queue, log, trace or response.
        # Optional. With no keys of the schema here, .envelopecheck.yml is read.
        settings:
          strict: false
          test: false
          # scrubbers:
          #   - example.com/app/redact.Headers
  exclusions:
    # The default hides findings in generated files, such as sqlc's output.
    generated: disable

# The defaults hide all but the first few findings that look alike.
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false

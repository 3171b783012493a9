# logr
sinks:
  - {package: github.com/go-logr/logr, kind: log, funcs: [Log*.Info, Log*.Error, Log*.WithValues, Log*.WithName]}

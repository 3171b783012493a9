# chi
sources:
  - {package: &middleware github.com/go-chi/chi/middleware, types: [net/http.Request], handler: {takes: [net/http.Request], returns: [LogEntry]}, paths: [Header]}

sinks:
  - {package: *middleware, kind: response, writers: [WrapResponseWriter]}

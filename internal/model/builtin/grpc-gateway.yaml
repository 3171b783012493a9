# gRPC-Gateway
sources:
  # The annotator given to WithMetadata.
  - package: &runtime github.com/grpc-ecosystem/grpc-gateway/runtime
    types: [net/http.Request]
    handler: {takes: [context.Context, net/http.Request], returns: [google.golang.org/grpc/metadata.MD]}
    paths: [Header]

sinks:
  - {package: *runtime, kind: response, funcs: [HTTPError, DefaultHTTPErrorHandler, ForwardResponseMessage], args: [arg5]}

flows:
  - {package: *runtime, funcs: [Marshaler.Marshal, JSON*.Marshal], do: encode, as: json}

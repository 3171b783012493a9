# Envoy external processing and authorization
sources:
  # The ext_proc stream is an instance of gRPC's generic one, and in older versions an interface of its own.
  - package: &grpc google.golang.org/grpc
    funcs: [BidiStreamingServer.Recv]
    handler: &request {returns: [github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3.ProcessingRequest]}
    paths: &keys [Request.RequestHeaders.Headers.Headers.*.Key]
    holds: key
  - package: *grpc
    funcs: [BidiStreamingServer.Recv]
    handler: *request
    paths: &values [Request.RequestHeaders.Headers.Headers.*.Value, Request.RequestHeaders.Headers.Headers.*.RawValue]
    holds: value
  - {package: &proc github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3, funcs: [ExternalProcessor_ProcessServer.Recv], paths: *keys, holds: key}
  - {package: *proc, funcs: [ExternalProcessor_ProcessServer.Recv], paths: *values, holds: value}
  - {package: github.com/envoyproxy/go-control-plane/envoy/service/auth/v3, types: [CheckRequest], paths: [Attributes.Request.Http.Headers]}

flows:
  - {package: *proc, funcs: [ProcessingRequest.GetRequestHeaders], do: alias, from: [recv.Request.RequestHeaders]}
  # What a processor sends goes to the proxy, for the upstream request.
  - package: *grpc
    funcs: [BidiStreamingServer.Send]
    handler: {takes: [github.com/envoyproxy/go-control-plane/envoy/service/ext_proc/v3.ProcessingResponse]}
    do: clean

# franz-go
sinks:
  - {package: github.com/twmb/franz-go/pkg/kgo, kind: queue, as: fields, args: [arg1], funcs: ["*.Produce", "*.TryProduce", "*.ProduceSync"]}

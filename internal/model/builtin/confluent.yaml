# confluent-kafka-go
sinks:
  - {package: &kafka github.com/confluentinc/confluent-kafka-go/kafka, kind: queue, as: fields, funcs: [Producer.Produce], args: [arg0.Key, arg0.Value, arg0.Headers]}
  - {package: *kafka, kind: queue, as: fields, writers: [Producer.ProduceChannel]}

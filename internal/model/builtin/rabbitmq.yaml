# RabbitMQ
sinks:
  - {package: github.com/rabbitmq/amqp091-go, kind: queue, as: fields, funcs: [Channel.Publish*]}

# Watermill
sinks:
  - {package: &message github.com/ThreeDotsLabs/watermill/message, kind: queue, as: fields, funcs: [Publisher.Publish]}
  - {package: github.com/ThreeDotsLabs/watermill/pubsub/gochannel, kind: queue, as: fields, funcs: [GoChannel.Publish]}
  - {package: github.com/ThreeDotsLabs/watermill/components/cqrs, kind: queue, as: json, funcs: [CommandBus.Send*, EventBus.Publish]}
  - {package: github.com/ThreeDotsLabs/watermill, kind: log, funcs: [LoggerAdapter.*]}

flows:
  - {package: *message, funcs: [NewMessage], do: alias, from: [arg1], to: result.Payload}
  - {package: *message, funcs: [NewMessageWithContext], do: alias, from: [arg2], to: result.Payload}
  - {package: *message, funcs: [Message.Copy*], do: clone, from: [recv]}
  - {package: *message, funcs: [Metadata.Get], do: get, from: [recv], key: arg0}
  - {package: *message, funcs: [Metadata.Set], do: set, to: recv, key: arg0, from: [arg1]}

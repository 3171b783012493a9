# Google Cloud Pub/Sub
sinks:
  - {package: cloud.google.com/go/pubsub, kind: queue, as: fields, funcs: [Publisher.Publish, Topic.Publish]}

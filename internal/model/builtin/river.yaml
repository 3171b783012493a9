# River
sinks:
  - {package: github.com/riverqueue/river, kind: queue, as: json, funcs: [Client.Insert*, RecordOutput, MetadataSet]}

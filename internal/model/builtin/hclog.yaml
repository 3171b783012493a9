# hclog
sinks:
  - {package: &hclog github.com/hashicorp/go-hclog, kind: log, funcs: [Logger.Log, Logger.Trace, Logger.Debug, Logger.Info, Logger.Warn, Logger.Error, Logger.With, Logger.*Named, WithContext]}
  - {package: *hclog, kind: log, writers: [Logger.StandardWriter]}

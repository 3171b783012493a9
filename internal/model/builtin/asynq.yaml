# Asynq
sinks:
  - {package: github.com/hibiken/asynq, kind: queue, funcs: [Client.Enqueue*, Scheduler.Register, Inspector.UpdateTaskPayload, ResultWriter.Write]}

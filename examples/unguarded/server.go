// Package unguarded wires the agent to the SDK in the ordinary way. It leaks
// callers' credentials, and envelopecheck reports it. Do not copy it.
package unguarded

import (
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
	"github.com/a2aproject/a2a-go/v2/a2asrv/workqueue"

	"github.com/envelopecheck/envelopecheck/examples/agent"
	"github.com/envelopecheck/envelopecheck/examples/sqlstore"
)

// Cluster serves the agent with its tasks and its work queue in SQLite.
func Cluster(orders *agent.Orders, tasks *sqlstore.Tasks, work *sqlstore.Queue) a2asrv.RequestHandler {
	return a2asrv.NewHandler(orders, a2asrv.WithClusterMode(a2asrv.ClusterConfig{
		TaskStore:    tasks,
		WorkQueue:    workqueue.NewPullQueue(work, nil),
		QueueManager: eventqueue.NewInMemoryManager(),
	}))
}

// InMemory serves the agent with the SDK's default task store.
func InMemory(orders *agent.Orders) a2asrv.RequestHandler {
	return a2asrv.NewHandler(orders)
}

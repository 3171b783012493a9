// Package guarded is package unguarded with a2aguard.NewHandler in place of
// a2asrv.NewHandler, and a sweep for the rows that were written before.
package guarded

import (
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/eventqueue"
	"github.com/a2aproject/a2a-go/v2/a2asrv/workqueue"

	"github.com/envelopecheck/envelopecheck/envelope/a2aguard"
	"github.com/envelopecheck/envelopecheck/examples/agent"
	"github.com/envelopecheck/envelopecheck/examples/sqlstore"
)

// Cluster serves the agent with its tasks and its work queue in SQLite.
func Cluster(orders *agent.Orders, tasks *sqlstore.Tasks, work *sqlstore.Queue) a2asrv.RequestHandler {
	return a2aguard.NewHandler(orders, a2asrv.WithClusterMode(a2asrv.ClusterConfig{
		TaskStore:    tasks,
		WorkQueue:    workqueue.NewPullQueue(work, nil),
		QueueManager: eventqueue.NewInMemoryManager(),
	}))
}

// InMemory serves the agent with the SDK's default task store.
func InMemory(orders *agent.Orders) a2asrv.RequestHandler {
	return a2aguard.NewHandler(orders)
}

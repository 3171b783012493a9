package a2aguard_test

import (
	"context"
	"fmt"
	"iter"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"github.com/envelopecheck/envelopecheck/envelope/a2aguard"
	"github.com/envelopecheck/envelopecheck/envelope/envelopetest"
)

func ExampleNewHandler() {
	executor := a2asrv.AgentExecutorFunc(func(_ context.Context, request *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
		return func(yield func(a2a.Event, error) bool) {
			fmt.Println("entries the executor sees:", len(request.Message.Metadata))
			if yield(a2a.NewSubmittedTask(request, request.Message), nil) {
				yield(a2a.NewStatusUpdateEvent(request, a2a.TaskStateCompleted, nil), nil)
			}
		}
	})
	handler := a2aguard.NewHandler(executor)

	message := a2a.NewMessage(a2a.MessageRoleUser, a2a.NewTextPart("Hello"))
	message.Metadata = map[string]any{"authorization": envelopetest.NewCanary().Bearer(), "locale": "en"}
	result, err := handler.SendMessage(context.Background(), &a2a.SendMessageRequest{Message: message})
	if err != nil {
		panic(err)
	}
	fmt.Println("the task keeps:", result.(*a2a.Task).History[0].Metadata)
	// Output:
	// entries the executor sees: 2
	// the task keeps: map[locale:en]
}

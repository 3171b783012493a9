// Package audit: a client that has no model.
package audit

//envelopecheck:sink log
func Record(event string, details any) {}

func Discard(event string, details any) {}

type Client struct{}

//envelopecheck:sink trace
func (*Client) Annotate(value string) {}

type Bus interface {
	//envelopecheck:sink queue
	Send(message any)
}

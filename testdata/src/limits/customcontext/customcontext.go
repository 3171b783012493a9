// Package customcontext shows that the Value method of a custom context is not called.
package customcontext

import (
	"context"
	"log"
	"net/http"
)

type key struct{}

type carrier struct {
	context.Context
	token string
}

func (c carrier) Value(k any) any {
	if k == (key{}) {
		return c.token
	}
	return c.Context.Value(k)
}

func Custom(w http.ResponseWriter, r *http.Request) {
	audit(carrier{r.Context(), r.Header.Get("Authorization")})
}

func audit(ctx context.Context) {
	log.Print(ctx.Value(key{})) // Missed: this is the token.
}

type otherKey struct{}

func Standard(w http.ResponseWriter, r *http.Request) {
	ctx := context.WithValue(r.Context(), otherKey{}, r.Header.Get("Authorization"))
	log.Print(ctx.Value(otherKey{})) // want `reaches log sink`
}

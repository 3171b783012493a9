package servers

import (
	"plugin"

	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

func StoreThatCannotBeSeen(p *plugin.Plugin) {
	symbol, _ := p.Lookup("Store")
	a2asrv.NewHandler(replies{},
		a2asrv.WithTaskStore(symbol.(taskstore.Store)), // boundary: store
	)
}

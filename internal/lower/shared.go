package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/envelopecheck/envelopecheck/internal/ir"
)

// isOnlyShared reports whether a new map is handed to several holders and not
// otherwise used, so that only its identity can link them.
func isOnlyShared(m *ssa.MakeMap) bool {
	holders := 0
	for _, use := range *m.Referrers() {
		switch use := use.(type) {
		case *ssa.Store:
			holders++
		case *ssa.Call:
			if results := use.Call.Signature().Results(); results.Len() == 0 || classOf(results.At(0).Type()) == ir.Error {
				return false // a call that fills it, not a constructor
			}
			holders++
		case *ssa.Go:
			holders++
		default:
			return false
		}
	}
	return holders > 1
}

// linksClosures reports whether a variable is shared by several literals that
// outlive their function, such as a getter and a setter.
func linksClosures(variable *ssa.Alloc) bool {
	kept, written := 0, false
	for _, use := range *variable.Referrers() {
		closure, ok := use.(*ssa.MakeClosure)
		if !ok || !slices.ContainsFunc(*closure.Referrers(), outlives) {
			continue
		}
		kept++
		inner := closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, ssa.Value(variable))]
		written = written || isStoredTo(inner, 3)
	}
	return kept > 1 && written
}

func outlives(use ssa.Instruction) bool {
	switch use.(type) {
	case *ssa.Return, *ssa.Store, *ssa.ChangeType:
		return true
	}
	return false
}

// isStoredTo reports whether an address, or one a few steps from it, is written.
func isStoredTo(address ssa.Value, steps int) bool {
	return slices.ContainsFunc(*address.Referrers(), func(use ssa.Instruction) bool {
		switch use := use.(type) {
		case *ssa.Store:
			return use.Addr == address
		case *ssa.MapUpdate:
			return use.Map == address
		case *ssa.UnOp, *ssa.FieldAddr, *ssa.IndexAddr:
			return steps > 0 && isStoredTo(use.(ssa.Value), steps-1)
		}
		return false
	})
}

package lower

import (
	"go/constant"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/envelopecheck/envelopecheck/internal/ir"
)

// variadicList makes one instruction of the array that SSA fills for a call.
func (b *body) variadicList(list *ssa.Slice) ir.Reg {
	instr := ir.Instr{Op: ir.OpList}
	for _, store := range elementStores(list) {
		element := ir.None
		if verb := verbOf(store); verb != "T" && verb != "p" {
			element = b.reg(store.Val)
		}
		instr.Class, instr.Args = classOf(store.Val.Type()), append(instr.Args, element)
	}
	return b.emit(instr)
}

// elementStores returns the stores that fill a variadic list, in order.
func elementStores(list *ssa.Slice) (stores []*ssa.Store) {
	for _, use := range *list.X.Referrers() {
		if slot, ok := use.(*ssa.IndexAddr); ok {
			stores = append(stores, (*slot.Referrers())[0].(*ssa.Store))
		}
	}
	return stores
}

func isVariadicSlot(addr ssa.Value) bool {
	slot, ok := addr.(*ssa.IndexAddr)
	return ok && isVariadicList(slot.X)
}

func isVariadicList(v ssa.Value) bool {
	list, ok := v.(*ssa.Alloc)
	return ok && list.Comment == "varargs"
}

// printedBy reports whether v is made only for a variadic list and, if the call
// has a constant format, gives the verb that prints it.
func printedBy(v *ssa.MakeInterface) (verb string, listed bool) {
	if len(*v.Referrers()) != 1 {
		return "", false
	}
	store, ok := (*v.Referrers())[0].(*ssa.Store)
	if !ok || !isVariadicSlot(store.Addr) {
		return "", false
	}
	return verbOf(store), true
}

// verbOf returns the verb that prints what a store puts in a variadic list, or "".
func verbOf(store *ssa.Store) string {
	if !isVariadicSlot(store.Addr) {
		return ""
	}
	slot := store.Addr.(*ssa.IndexAddr)
	uses := *slot.X.Referrers()
	list, ok := uses[len(uses)-1].(*ssa.Slice)
	if !ok || len(*list.Referrers()) != 1 {
		return ""
	}
	site, ok := (*list.Referrers())[0].(ssa.CallInstruction)
	if !ok || len(site.Common().Args) < 2 {
		return ""
	}
	args := site.Common().Args
	format, ok := args[len(args)-2].(*ssa.Const)
	if !ok || format.Value == nil || format.Value.Kind() != constant.String {
		return ""
	}
	return nthVerb(constant.StringVal(format.Value), int(slot.Index.(*ssa.Const).Int64()))
}

// nthVerb returns the verb for operand n, with any # flag, or "" if that is not plain.
func nthVerb(format string, n int) string {
	for {
		_, rest, _ := strings.Cut(format, "%")
		format = strings.TrimLeft(rest, "+-# .0123456789")
		switch {
		case format == "" || format[0] == '[' || format[0] == '*':
			return ""
		case format[0] == '%':
		case n > 0:
			n--
		case strings.Contains(rest[:len(rest)-len(format)], "#"):
			return "#" + format[:1]
		default:
			return format[:1]
		}
		format = format[1:]
	}
}

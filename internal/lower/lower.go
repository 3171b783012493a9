// Package lower reduces a type-checked package, by way of SSA, to an ir.Package.
//
// Numbers, contexts and whatever else cannot hold a credential are dropped
// here, and every question that needs go/types is answered here, once.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/envelopecheck/envelopecheck/internal/ir"
)

// Package lowers one package. It leaves Directives empty.
func Package(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info, own bool) (out *ir.Package, err error) {
	defer func() {
		if r := recover(); r != nil {
			out, err = nil, fmt.Errorf("cannot analyse %s: %v", pkg.Path(), r)
		}
	}()
	prog := ssa.NewProgram(fset, ssa.BuildSerially)
	createImports(prog, pkg, info)
	built := prog.CreatePackage(pkg, files, info, false)
	built.Build()

	l := &lowerer{
		tables:   newTables(fset, pkg, own),
		info:     info,
		hasStore: marksStore(files),
		captures: map[*ssa.FreeVar]int32{},
		called:   map[ir.Symbol]bool{},
		escapes:  map[ir.Symbol]bool{},
	}
	l.addFiles(files)
	l.addImports(files, info)
	l.addDeclaredTypes()
	l.function(built.Func("init"), 0)
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil && decl.Name.Name != "_" {
				l.function(declared(built, info, decl), 0)
			}
		}
	}
	for i := range l.out.Funcs {
		fn := &l.out.Funcs[i]
		symbol := ir.Symbol{Package: pkg.Path(), Name: fn.Name}
		fn.Called, fn.Escapes = l.called[symbol], l.escapes[symbol]
	}
	for i, callee := range l.out.Callees {
		// Where the package recovers, what it panics with goes there and not to stderr.
		if l.recovers && callee.Symbol == (ir.Symbol{Package: "builtin", Name: "panic"}) {
			l.out.Callees[i].Name = "recovered"
		}
	}
	return l.out, nil
}

// A lowerer holds what the functions of one package share.
type lowerer struct {
	*tables
	info            *types.Info
	scratch         []ir.Instr // in which each function is put together
	recovers        bool
	hasStore        bool
	captures        map[*ssa.FreeVar]int32 // filled by the enclosing function
	called, escapes map[ir.Symbol]bool
}

func declared(pkg *ssa.Package, info *types.Info, decl *ast.FuncDecl) *ssa.Function {
	if decl.Name.Name == "init" && decl.Recv == nil {
		for _, member := range pkg.Members {
			if fn, ok := member.(*ssa.Function); ok && fn.Syntax() == ast.Node(decl) {
				return fn
			}
		}
	}
	object, _ := info.Defs[decl.Name].(*types.Func)
	return pkg.Prog.FuncValue(object)
}

// function lowers fn and then the literals inside it.
func (l *lowerer) function(fn *ssa.Function, parent int32) {
	if fn == nil || len(fn.Blocks) == 0 {
		return
	}
	l.out.Funcs = append(l.out.Funcs, newBody(l, fn, parent).lower())
	self := int32(len(l.out.Funcs))
	for _, literal := range fn.AnonFuncs {
		l.function(literal, self)
	}
}

func (l *lowerer) addFiles(files []*ast.File) {
	for _, file := range files {
		// cgo marks its copies of hand-written files as generated; those have a //line directive.
		copied := l.fset.PositionFor(file.Package, false).Filename != l.fset.Position(file.Package).Filename
		index := l.pos(file.Package).File
		l.out.Files[index].Generated = ast.IsGenerated(file) && !copied
	}
}

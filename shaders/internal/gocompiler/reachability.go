package gocompiler

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// reachability is the first pass: a depth-first walk from the entry point through the declarations that it uses. Only
// those are checked, so a package can mix shaders with host code that no GPU could run. It also holds both passes' diagnostics.
type reachability struct {
	program     *gosource.Program
	diagnostics []diagnostic
	// illTyped is set if some reached code is not valid Go, and so cannot be compiled any further.
	illTyped bool

	reached map[types.Object]*declaration
	order   []types.Object
	// libraryCall is the user's call that led into the library. Errors inside the library are reported there.
	libraryCall struct {
		pos    token.Pos
		callee types.Object
	}
}

// A declaration is a top-level declaration that the shader reaches.
type declaration struct {
	pkg    *gosource.Package
	node   ast.Node
	usedAt token.Pos // the first use
	// visiting is set while the walk is inside it, so that reaching it again means recursion.
	visiting bool
	// rejected is set if compiling a call to it would only repeat an error.
	rejected bool
}

func newReachability(program *gosource.Program) *reachability {
	return &reachability{program: program, reached: map[types.Object]*declaration{}}
}

// reachEntry starts the walk, from an entry point and from the functions that it wraps.
func (r *reachability) reachEntry(e entry) {
	r.reach(e.Func, e.Pos())
	for _, f := range e.wrapped {
		r.reach(f.Func, f.Pos())
	}
}

// reach checks a top-level declaration that is used at a position, and all that it uses. It returns nil for any other object.
func (r *reachability) reach(object types.Object, from token.Pos) *declaration {
	function, _ := object.(*types.Func)
	if function != nil {
		object = function.Origin()
	}
	if d := r.reached[object]; d != nil {
		if d.visiting && function != nil {
			d.rejected = true
			r.errorAt(from, noRecursion, object.Name())
		}
		return d
	}
	pkg := r.program.Package(object)
	if pkg == nil || pkg.Decls[object] == nil {
		return nil
	}
	d := &declaration{pkg: pkg, node: pkg.Decls[object], usedAt: from}
	r.reached[object] = d
	switch {
	case !pkg.Library:
		r.order = append(r.order, object)
	case function == nil || intrinsicFor(function) != nil:
		return d
	case r.libraryCall.callee == nil:
		r.libraryCall.pos = from
		r.libraryCall.callee = object
		defer func() { r.libraryCall.callee = nil }()
	}
	d.visiting = true
	v := declChecker{reachability: r, declaration: d, typesOnly: function == nil && !isVariable(object)}
	ast.Inspect(d.node, v.visit)
	v.reportTypeErrors()
	d.visiting = false
	return d
}

func isVariable(object types.Object) bool {
	_, is := object.(*types.Var)
	return is
}

// fingerprint hashes the source that the shader reaches.
func (r *reachability) fingerprint() string {
	hash := sha256.New()
	for _, object := range r.order {
		d := r.reached[object]
		hash.Write(d.pkg.Text(d.node))
		if function, _ := d.node.(*ast.FuncDecl); function != nil && function.Doc != nil {
			hash.Write(d.pkg.Text(function.Doc))
		}
		if known, _ := object.(*types.Const); known != nil {
			hash.Write([]byte(known.Val().ExactString()))
		}
		hash.Write([]byte(r.program.Line(d.node.Pos()))) // reports of panics give line numbers
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

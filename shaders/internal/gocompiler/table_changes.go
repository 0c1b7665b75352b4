package gocompiler

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// checkTables rejects each package-level variable that the shader reads and that might not keep its initial value.
func (r *reachability) checkTables() {
	for _, object := range r.order {
		table, _ := object.(*types.Var)
		if table == nil {
			continue
		}
		if table.Exported() && table.Pkg().Name() != "main" {
			r.errorAt(r.reached[table].usedAt, "any package may change %s, and a shader would not see that; "+
				"pass it in the inputs, make it a constant, or do not export it", table.Name())
			continue
		}
		for _, pkg := range r.program.Packages {
			r.checkChanges(table, pkg.Changes[table])
		}
		if line := r.program.ChangeInHostFiles(table); line != "" {
			r.reportHostChange(table, line)
		}
	}
}

func (r *reachability) checkChanges(table *types.Var, changes []gosource.Change) {
	for _, change := range changes {
		within := r.enclosingDeclaration(change.Pos)
		switch {
		case within == nil:
			r.reportHostChange(table, r.program.Line(change.Pos))
			return
		case change.Assigned && !r.hasErrorOnLine(change.Pos):
			r.errorAt(change.Pos, "%s", (&tableInit{object: table}).writeError())
		case !change.Assigned && r.leaksAddressToHost(within):
			r.reportHostChange(table, r.program.Line(change.Pos))
			return
		}
	}
}

func (r *reachability) reportHostChange(table *types.Var, line string) {
	r.errorAt(r.reached[table].usedAt, "the host may change %s, at %s, and a shader would not see that; "+
		"pass it in the inputs, or make it an array that the host only reads", table.Name(), line)
}

// enclosingDeclaration returns the declaration that holds a position, if the shader reaches it.
func (r *reachability) enclosingDeclaration(pos token.Pos) types.Object {
	for _, object := range r.order {
		if node := r.reached[object].node; node.Pos() <= pos && pos < node.End() {
			return object
		}
	}
	return nil
}

// leaksAddressToHost is a conservative escape analysis. It reports whether host code can call a function whose results or
// parameters can carry a pointer out of it. A variable that holds such a pointer is checked as a table itself.
func (r *reachability) leaksAddressToHost(object types.Object) bool {
	signature, _ := object.Type().Underlying().(*types.Signature)
	if _, isShader := StageOf(object); signature == nil || isShader {
		return false
	}
	canReturnAddress := func(v *types.Var) bool { return gosource.MayHoldAddress(v.Type()) }
	canReceiveAddress := func(v *types.Var) bool { return v != nil && gosource.CanBeGivenAddress(v.Type()) }
	leaks := slices.ContainsFunc(slices.Collect(signature.Results().Variables()), canReturnAddress) ||
		slices.ContainsFunc(slices.Collect(signature.Params().Variables()), canReceiveAddress) ||
		canReceiveAddress(signature.Recv())
	return leaks && r.isCalledByHost(object)
}

func (r *reachability) isCalledByHost(function types.Object) bool {
	pkg := r.program.Package(function)
	inHost := hostUses(r.program, pkg)
	return inHost[function] || function.Exported() && pkg.Pkg.Name() != "main" || r.program.IsUsedInHostFiles(function)
}

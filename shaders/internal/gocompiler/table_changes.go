package gocompiler

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// checkTables refuses each variable that the shader reads and that might not hold the value of its declaration.
func (s *reachability) checkTables() {
	for _, object := range s.order {
		table, _ := object.(*types.Var)
		if table == nil {
			continue
		}
		if table.Exported() && table.Pkg().Name() != "main" {
			s.errorAt(s.reached[table].usedAt, "any package may change %s, and a shader would not see that; pass it in the inputs, make it a constant, or do not export it", table.Name())
			continue
		}
		for _, pkg := range s.program.Packages {
			s.checkChanges(table, pkg.Changes[table])
		}
		if line := s.program.ChangeInHostFiles(table); line != "" {
			s.reportHostChange(table, line)
		}
	}
}

func (s *reachability) checkChanges(table *types.Var, changes []gosource.Change) {
	for _, change := range changes {
		within := s.enclosingDeclaration(change.Pos)
		switch {
		case within == nil:
			s.reportHostChange(table, s.program.Line(change.Pos))
			return
		case change.Assigned && !s.hasErrorOnLine(change.Pos):
			s.errorAt(change.Pos, "%s", (&tableInit{object: table}).writeError())
		case !change.Assigned && s.leaksAddressToHost(within):
			s.reportHostChange(table, s.program.Line(change.Pos))
			return
		}
	}
}

func (s *reachability) reportHostChange(table *types.Var, line string) {
	s.errorAt(s.reached[table].usedAt, "the host may change %s, at %s, and a shader would not see that; pass it in the inputs, or make it an array that the host only reads", table.Name(), line)
}

// enclosingDeclaration returns the declaration that holds a position, if the shader reaches it.
func (s *reachability) enclosingDeclaration(pos token.Pos) types.Object {
	for _, object := range s.order {
		if node := s.reached[object].node; node.Pos() <= pos && pos < node.End() {
			return object
		}
	}
	return nil
}

// leaksAddressToHost reports an accessor: a function that host code can call, and whose results or parameters can carry a pointer out of it.
// A variable that holds such a pointer is checked as a table itself.
func (s *reachability) leaksAddressToHost(object types.Object) bool {
	signature, _ := object.Type().Underlying().(*types.Signature)
	if _, isShader := StageOf(object); signature == nil || isShader {
		return false
	}
	carries := func(v *types.Var) bool { return gosource.MayHoldAddress(v.Type()) }
	receives := func(v *types.Var) bool { return v != nil && gosource.CanBeGivenAddress(v.Type()) }
	lends := slices.ContainsFunc(slices.Collect(signature.Results().Variables()), carries) ||
		slices.ContainsFunc(slices.Collect(signature.Params().Variables()), receives) || receives(signature.Recv())
	return lends && s.isCalledByHost(object)
}

func (s *reachability) isCalledByHost(function types.Object) bool {
	pkg := s.program.Package(function)
	inHost := hostUses(s.program, pkg)
	return inHost[function] || function.Exported() && pkg.Pkg.Name() != "main" || s.program.IsUsedInHostFiles(function)
}

package gosource

import (
	"fmt"
	"go/token"
	"go/types"
	"strings"
)

// A Program is a package, and those that it imports and that hold shader code.
type Program struct {
	Root     *Package
	Packages []*Package // those imported come first

	// GroupSize, if it is set, is the threads in a workgroup of a kernel that states none.
	GroupSize int

	// HostFiles, if it is set, returns a package's files that are not embedded, if they are on disk.
	HostFiles func(path string) []File

	fset *token.FileSet
	// roots holds the import paths of the packages that have entry points.
	roots []string
}

// Package returns the package that declares an object, or nil if its source is not available.
func (p *Program) Package(of types.Object) *Package {
	for _, each := range p.Packages {
		if each.Pkg == of.Pkg() {
			return each
		}
	}
	return nil
}

// Lookup returns a top-level declaration of one of the program's packages, or nil.
func (p *Program) Lookup(path, name string) types.Object {
	for _, each := range p.Packages {
		if each.Pkg.Path() == path {
			return each.Pkg.Scope().Lookup(name)
		}
	}
	return nil
}

// Function is Lookup for a function.
func (p *Program) Function(path, name string) *types.Func {
	function, _ := p.Lookup(path, name).(*types.Func)
	return function
}

// Position returns a source position. The roots' files go by their bare names, and others by their import paths.
func (p *Program) Position(pos token.Pos) token.Position {
	at := p.fset.PositionFor(pos, false)
	for _, root := range p.roots {
		if name, own := strings.CutPrefix(at.Filename, root+"/"); own && !strings.Contains(name, "/") {
			at.Filename = name
		}
	}
	return at
}

// Line returns file:line.
func (p *Program) Line(pos token.Pos) string {
	at := p.Position(pos)
	return fmt.Sprintf("%s:%d", at.Filename, at.Line)
}

package gosource

import (
	"bytes"
	"go/types"
	"slices"
)

// A package can have host files that are not embedded. Shaders cannot use them, but they can change what shaders read.

// hostFilesMentioning returns all the host files of an object's package, if any of them has its name.
func (p *Program) hostFilesMentioning(object types.Object) []File {
	if p.HostFiles == nil {
		return nil
	}
	files := p.HostFiles(object.Pkg().Path())
	if !slices.ContainsFunc(files, func(f File) bool { return bytes.Contains(f.Text, []byte(object.Name())) }) {
		return nil
	}
	return files
}

// IsUsedInHostFiles reports that a host file may use an object.
func (p *Program) IsUsedInHostFiles(object types.Object) bool {
	return p.hostFilesMentioning(object) != nil
}

// ChangeInHostFiles returns file:line of a place in a host file that may change a package's variable, or "".
func (p *Program) ChangeInHostFiles(v *types.Var) string {
	hostFiles := p.hostFilesMentioning(v)
	embedded := p.Package(v)
	if hostFiles == nil {
		return ""
	}
	mu.Lock()
	defer mu.Unlock()
	l := &loader{
		Program: Program{fset: p.fset},
		loaded:  map[string]*Package{},
		find:    func(string) ([]File, error) { return nil, nil },
	}
	for _, each := range p.Packages {
		l.loaded[each.Pkg.Path()] = each
	}
	whole, err := l.check(v.Pkg().Path(), slices.Concat(embedded.source, hostFiles), nil)
	if err != nil { // a host file is half edited, and the running program has not been built from it
		return ""
	}
	p.fset.AddExistingFiles(whole.tokens...)
	rechecked, _ := whole.Pkg.Scope().Lookup(v.Name()).(*types.Var)
	for _, change := range whole.Changes[rechecked] {
		if change.Pos >= whole.Files[len(embedded.Files)-1].FileEnd {
			return p.Line(change.Pos)
		}
	}
	return ""
}

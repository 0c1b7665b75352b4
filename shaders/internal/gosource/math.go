package gosource

import (
	"slices"
)

// MathBodies has the code of package math, which itself only declares its functions. Every program imports math,
// through sl, but many never call it, and checking that code takes longer than checking the rest of the library.
const MathBodies = "scoria.math"

// WithMathBodies returns a copy of the program that includes that package.
func (p *Program) WithMathBodies() (*Program, error) {
	mu.Lock()
	defer mu.Unlock()
	l := &loader{Program: *p, loaded: map[string]*Package{}}
	l.Packages = slices.Clip(l.Packages)
	for _, each := range p.Packages {
		l.loaded[each.Pkg.Path()] = each
	}
	_, err := l.load(MathBodies)
	return &l.Program, err
}

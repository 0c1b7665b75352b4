package gocompiler

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
)

type diagnostic struct {
	pos     token.Position
	message string
}

func (p diagnostic) Error() string { return p.pos.String() + ": " + p.message }

func (p diagnostic) isOnLine(at token.Position) bool {
	return p.pos.Filename == at.Filename && p.pos.Line == at.Line
}

// errorAt adds a problem, unless its line has the same one.
func (s *reachability) errorAt(pos token.Pos, format string, args ...any) {
	next := diagnostic{pos: s.program.Position(pos), message: fmt.Sprintf(format, args...)}
	if !slices.ContainsFunc(s.diagnostics, func(p diagnostic) bool { return p.isOnLine(next.pos) && p.message == next.message }) {
		s.diagnostics = append(s.diagnostics, next)
	}
}

func (s *reachability) hasErrorOnLine(pos token.Pos) bool {
	at := s.program.Position(pos)
	return slices.ContainsFunc(s.diagnostics, func(p diagnostic) bool { return p.isOnLine(at) })
}

func (s *reachability) err() error {
	slices.SortStableFunc(s.diagnostics, func(a, b diagnostic) int {
		return cmp.Or(cmp.Compare(a.pos.Filename, b.pos.Filename), a.pos.Offset-b.pos.Offset)
	})
	all := make([]error, len(s.diagnostics))
	for i, p := range s.diagnostics {
		all[i] = p
	}
	return errors.Join(all...)
}

// What a GPU cannot do, each with the way round.
const (
	noGrowing     = "append has no room, and a GPU has no heap; make the slice with a constant capacity that is large enough"
	missedBarrier = "some threads of the workgroup do not reach this barrier, since a test of the thread's id comes before it; " +
		"put the work under the test, and leave the barrier outside"
	noMaps             = "a GPU has no maps; use an array, a switch, or a hash table in a buffer"
	noStrings          = "a GPU has no strings; use numbered constants"
	noChannels         = "a GPU has no channels; threads share through buffers, sl.Shared and atomics"
	noGoroutines       = "a GPU cannot start goroutines; dispatch more threads instead"
	noDefer            = "a GPU has no defer or recover; make the call before each return"
	noInterfaces       = "a GPU has no interfaces; use a type parameter, or switch on a number"
	noAddresses        = "a GPU has no raw addresses; use an index, or math.Float32bits to see a float's bits"
	noGoto             = "a GPU has no goto; use a labelled break or continue"
	noPrinting         = "a shader prints with print, println, fmt.Print, fmt.Println or fmt.Printf, each as a statement of its own"
	noRecursion        = "%s calls itself, and a GPU has no stack for that; use a loop, with an array as the stack"
	noRuntimeFunctions = "a function value could be chosen at run time here, and a GPU must know it beforehand; " +
		"set a function variable where it is declared, pass functions as arguments, or switch on a number"
	unknownType = "its type is from a package that is not shader code, or from a file that is left out of go:embed"
)

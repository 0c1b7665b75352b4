package gocompiler

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"slices"
)

// A diagnostic is a compile error at a position.
type diagnostic struct {
	pos     token.Position
	message string
}

func (d diagnostic) Error() string { return d.pos.String() + ": " + d.message }

func (d diagnostic) isOnLine(pos token.Position) bool {
	return d.pos.Filename == pos.Filename && d.pos.Line == pos.Line
}

// errorAt adds a diagnostic, unless its line has the same one.
func (r *reachability) errorAt(pos token.Pos, format string, args ...any) {
	next := diagnostic{pos: r.program.Position(pos), message: fmt.Sprintf(format, args...)}
	isDuplicate := func(d diagnostic) bool { return d.isOnLine(next.pos) && d.message == next.message }
	if !slices.ContainsFunc(r.diagnostics, isDuplicate) {
		r.diagnostics = append(r.diagnostics, next)
	}
}

func (r *reachability) hasErrorOnLine(pos token.Pos) bool {
	position := r.program.Position(pos)
	return slices.ContainsFunc(r.diagnostics, func(d diagnostic) bool { return d.isOnLine(position) })
}

// err joins the diagnostics in source order. It is nil if there are none.
func (r *reachability) err() error {
	slices.SortStableFunc(r.diagnostics, func(a, b diagnostic) int {
		return cmp.Or(cmp.Compare(a.pos.Filename, b.pos.Filename), a.pos.Offset-b.pos.Offset)
	})
	all := make([]error, len(r.diagnostics))
	for i, d := range r.diagnostics {
		all[i] = d
	}
	return errors.Join(all...)
}

// Messages for what a GPU cannot do. Each names a workaround.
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

// bailout is the panic that abandons a statement which cannot be compiled.
type bailout struct{}

// try recovers from a bailout, so that one run reports the errors of all statements.
func (c *compiler) try(step func()) {
	defer func() {
		if panicked := recover(); panicked != nil && panicked != (bailout{}) {
			panic(panicked)
		}
	}()
	step()
}

// userPos returns the current position in the user's code: c.pos, or else the call that led into the library.
func (c *compiler) userPos() token.Pos {
	pos := c.pos
	for f := c.frame; f != nil && f.pkg.Library; f = f.caller {
		pos = f.callPos
	}
	return pos
}

// fail reports an error, unless its line has one already, and abandons the statement.
func (c *compiler) fail(format string, args ...any) {
	if pos := c.userPos(); !c.hasErrorOnLine(pos) {
		c.errorAt(pos, format, args...)
	}
	panic(bailout{})
}

// bailOut abandons a statement without a new error: an earlier statement, or the reachability pass, has reported the cause.
func (c *compiler) bailOut() {
	if len(c.diagnostics) == 0 {
		c.fail("shaders do not support this")
	}
	panic(bailout{})
}

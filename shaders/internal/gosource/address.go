package gosource

import (
	"go/types"
	"slices"
)

// MayHoldAddress reports a type whose values can lead to a variable.
func MayHoldAddress(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return MayHoldAddress(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return MayHoldAddress(f.Type()) })
	case *types.Basic:
		return false
	}
	return true
}

// CanBeGivenAddress reports the type of a parameter through which a function can hand a pointer to its caller.
func CanBeGivenAddress(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return MayHoldAddress(t.Elem())
	case *types.Slice:
		return MayHoldAddress(t.Elem())
	case *types.Signature:
		return slices.ContainsFunc(slices.Collect(t.Params().Variables()), func(v *types.Var) bool { return MayHoldAddress(v.Type()) })
	}
	return false
}

package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A target is one location that a reference may point to, and the run-time condition under which it does.
// The path holds indices and struct members within the storage. Its indices are in range even if the
// guard is false, so that a load needs no branch.
type target struct {
	guard   *ir.Value
	storage *storage
	path    []*ir.Value
}

func (t target) step(index *ir.Value) target {
	t.path = append(slices.Clip(t.path), index)
	return t
}

func (t target) pointer() ir.Pointer { return ir.Pointer{Variable: t.storage.variable, Path: t.path} }

// guardedBy adds a condition to the guard of each target, and drops those that can then never hold.
func (c *compiler) guardedBy(targets []target, condition *ir.Value) (kept []target) {
	for _, t := range targets {
		t.guard = c.b.And(t.guard, condition)
		if !t.guard.IsFalse() {
			kept = append(kept, t)
		}
	}
	return kept
}

func (c *compiler) isNonNil(reference value) *ir.Value {
	some := ir.False
	for _, t := range reference.targets {
		some = c.b.Or(some, t.guard)
	}
	return some
}

func (c *compiler) dereference(p value) value {
	p = c.rvalue(p)
	if p.mayBeNil {
		c.require(c.isNonNil(p), "the pointer is nil")
	}
	return value{shaderType: p.elem(), isLvalue: true, targets: p.targets}
}

// addressOf returns a pointer to v. An rvalue, such as a composite literal, is first stored in a new variable.
func (c *compiler) addressOf(v value) value {
	if !v.isLvalue {
		v = c.newVariable("", v)
	}
	return value{
		shaderType: &shaderType{kind: pointer, elem: func() *shaderType { return v.shaderType }},
		targets:    v.targets,
	}
}

// onActiveTarget emits an operation for each target, under its guard, and returns the result, which has type t.
// That is zero if no guard holds. If t is nil, there is no result.
func (c *compiler) onActiveTarget(targets []target, t *ir.Type, operation func(target) *ir.Value) *ir.Value {
	switch {
	case len(targets) == 1 && targets[0].guard.IsTrue():
		return operation(targets[0])
	case t == nil:
		c.branchOnTarget(targets, func(active target) { operation(active) })
		return nil
	}
	result := ir.NewLocal("", t).All()
	c.b.Store(result, ir.Zero(t))
	c.branchOnTarget(targets, func(active target) { c.b.Store(result, operation(active)) })
	return c.b.Load(result)
}

// branchOnTarget builds a chain of ifs, which a driver can turn into a switch.
func (c *compiler) branchOnTarget(targets []target, build func(target)) {
	if len(targets) > 0 {
		c.b.If(targets[0].guard, func() { build(targets[0]) }, func() { c.branchOnTarget(targets[1:], build) })
	}
}

package split

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// findRace looks for races that are certain before anything runs, so they are errors however the job is divided.
// Those that depend on the data are found by the merge.
func (p *plan) findRace(whole []spirv.Reach) error {
	if err := p.findCrowdedStore(whole); err != nil || p.groups[p.axis] < 2 {
		return err
	}
	return p.findRaceOfNeighbors()
}

// findCrowdedStore finds a store that all threads make, to fewer elements than there are threads.
// Threads that cooperate may well store one value together, so for them it counts workgroups.
func (p *plan) findCrowdedStore(whole []spirv.Reach) error {
	writers, what := p.threadCount, "threads"
	if p.kernel.HasBarrier || p.kernel.UsesSubgroups {
		writers, what = p.groups[0]*p.groups[1]*p.groups[2], "workgroups"
	}
	for i, access := range p.kernel.Accesses {
		r := whole[i]
		elements := p.elementsOf(access, r)
		isInRange := int64(elements.len()) == r.High-r.Low+1
		if access.Op == spirv.Store && !access.Indexed && r.Certain && isInRange && elements.len() < writers {
			return fmt.Errorf("%w: %d %s all store within %s[%d:%d]; give each its own element, or use atomics",
				ErrOverlap, writers, what, p.arrays[access.Buffer].path, elements.from, elements.to)
		}
	}
	return nil
}

// findRaceOfNeighbors compares two threads that are side by side in the middle of the job, in different workgroups.
// That finds a stencil which works in place.
func (p *plan) findRaceOfNeighbors() error {
	var ids [2][3]int
	for axis, n := range p.threads {
		ids[0][axis] = n / 2
	}
	ids[0][p.axis] = p.groups[p.axis] / 2 * p.kernel.GroupSize[p.axis]
	ids[1] = ids[0]
	ids[1][p.axis]--
	var reach [2][]spirv.Reach
	for i, id := range ids {
		var box [3]spirv.Bounds
		for axis, n := range id {
			box[axis] = spirv.Bounds{Low: int64(n), High: int64(n)}
		}
		reach[i], _ = p.kernel.Reach(p.query(box))
	}
	for writer := range ids {
		if element, verb := p.findConflict(reach[writer], reach[1-writer]); verb != "" {
			return fmt.Errorf("%w: thread %v writes %s, which thread %v %s; read from one slice and write to another, an element for each thread",
				ErrOverlap, ids[writer], element, ids[1-writer], verb)
		}
	}
	return nil
}

var conflictVerbs = map[spirv.AccessOp]string{spirv.Load: "reads", spirv.Store: "writes too"}

// findConflict names an element that one thread is sure to store, and says what another is sure to do with it.
func (p *plan) findConflict(writer, other []spirv.Reach) (element, verb string) {
	accesses := p.kernel.Accesses
	isExact := func(a spirv.Access, r spirv.Reach) bool {
		return r.Certain && r.Low == r.High && !a.Indexed && p.elementsOf(a, r).len() == 1
	}
	for i, store := range accesses {
		if store.Op != spirv.Store || !isExact(store, writer[i]) {
			continue
		}
		// A load of a whole struct may be for a field that nobody writes.
		isSpared := func(s spirv.Scalar) bool { return !slices.Contains(store.Scalars, s) }
		for k, access := range accesses {
			isSameElement := p.arrayOf[access.Buffer] == p.arrayOf[store.Buffer] && other[k].Bounds == writer[i].Bounds
			if isSameElement && isExact(access, other[k]) && conflictVerbs[access.Op] != "" && !slices.ContainsFunc(access.Scalars, isSpared) {
				return fmt.Sprintf("%s[%d]", p.arrays[store.Buffer].path, writer[i].Low), conflictVerbs[access.Op]
			}
		}
	}
	return "", ""
}

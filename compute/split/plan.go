package split

import (
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// A planKey is all that a plan depends on.
type planKey struct {
	threads  [3]int
	integers [][]int64
	// These are indexed by buffer. Buffers that hold the same slice are one array, which has the index of the first.
	lengths, arrayOf []int
}

// A plan says how a job can be divided. The unit is a slab: the workgroups that have one id along the plan's axis.
type plan struct {
	planKey
	kernel      *spirv.Divisible
	lanes       int
	threadCount int
	groups      [3]int
	axis        int
	arrays      []array
	// whole is the footprint of all the slabs.
	whole []footprint
	// mayPanic is false if the job cannot fail on the CPU.
	mayPanic bool
	// mayOverlap reports stores that cannot be shown to keep to their own part, as in a scatter.
	mayOverlap bool
	// undivided says why the parts' results could not be merged, and race is the error for a kernel that is sure to race.
	undivided string
	race      error
}

// An array is the memory of one or more buffers.
type array struct {
	path   string
	stride int
	rules  []mergeRule
}

// A footprint is the elements of an array that some slabs can touch.
type footprint struct {
	// needed holds those whose old values matter: they may be read, or may be left as they are among the written ones.
	needed, written spans
}

func (f footprint) touched() spans { return f.needed.with(f.written...) }

func (t *team) newPlan(key planKey) *plan {
	p := &plan{planKey: key, kernel: t.kernel, lanes: t.lanes, threadCount: key.threads[0] * key.threads[1] * key.threads[2]}
	if p.threadCount == 0 {
		return p
	}
	for axis, n := range p.threads {
		size := p.kernel.GroupSize[axis]
		p.groups[axis] = (n + size - 1) / size
	}
	for _, buffer := range t.buffers {
		p.arrays = append(p.arrays, array{path: buffer.Path, stride: int(buffer.Element.Size())})
	}
	reach, mayPanic := p.kernel.Reach(p.query(p.threadsOf(p.all())))
	p.mayPanic = mayPanic || p.kernel.HasBarrier // which some threads may miss
	p.whole = p.footprintOf(reach)
	p.findMergeRules(reach)
	p.chooseAxis()
	p.race = p.findRace(reach)
	return p
}

func (p *plan) all() span { return span{to: p.groups[p.axis]} }

// groupsOf returns the box of workgroups that some slabs are.
func (p *plan) groupsOf(slabs span) (from, to [3]int) {
	to = p.groups
	from[p.axis] = slabs.from
	to[p.axis] = slabs.to
	return from, to
}

// threadsOf bounds the ids of the threads that run in some slabs.
func (p *plan) threadsOf(slabs span) (ids [3]spirv.Bounds) {
	from, to := p.groupsOf(slabs)
	for axis, size := range p.kernel.GroupSize {
		end := to[axis] * size
		if !p.kernel.HasBarrier {
			end = min(end, p.threads[axis])
		}
		ids[axis] = spirv.Bounds{Low: int64(from[axis] * size), High: int64(end - 1)}
	}
	return ids
}

func (p *plan) query(ids [3]spirv.Bounds) spirv.Query {
	return spirv.Query{Threads: ids, Groups: p.groups, Lengths: p.lengths, Integers: p.integers}
}

// footprints returns one for each array.
func (p *plan) footprints(slabs span) []footprint {
	if slabs == p.all() {
		return p.whole
	}
	reach, _ := p.kernel.Reach(p.query(p.threadsOf(slabs)))
	return p.footprintOf(reach)
}

func (p *plan) footprintOf(reach []spirv.Reach) []footprint {
	all := make([]footprint, len(p.arrays))
	overwritten := make([]spans, len(p.arrays))
	for i, access := range p.kernel.Accesses {
		a := p.arrayOf[access.Buffer]
		elements := p.elementsOf(access, reach[i])
		if access.Op.Writes() {
			all[a].written = all[a].written.with(elements)
		}
		if access.Op != spirv.Store {
			all[a].needed = all[a].needed.with(elements)
		} else if reach[i].Dense && fillsElement(access, p.arrays[a].stride) {
			overwritten[a] = overwritten[a].with(elements)
		}
	}
	for a, f := range all {
		all[a].needed = f.needed.with(f.written.without(overwritten[a])...)
	}
	return all
}

// elementsOf leaves out the indices that would panic.
func (p *plan) elementsOf(access spirv.Access, r spirv.Reach) span {
	last := min(r.High, int64(p.lengths[access.Buffer]-1))
	if max(r.Low, 0) > last {
		return span{}
	}
	return span{from: int(max(r.Low, 0)), to: int(last) + 1}
}

func fillsElement(access spirv.Access, stride int) bool {
	size := 0
	for _, s := range access.Scalars {
		size += s.Size
	}
	return size == stride && !access.Indexed
}

// enoughSlabs lets the shares follow the members' speeds closely.
const enoughSlabs = 16

// chooseAxis takes the one whose halves have the fewest bytes in common: Y for an image in rows, and X for one in columns.
func (p *plan) chooseAxis() {
	best, bestBytes := 0, -1
	for axis, slabs := range slices.Backward(p.groups[:]) {
		if slabs < 2 || slabs < min(enoughSlabs, slices.Max(p.groups[:])) {
			continue
		}
		p.axis = axis
		first, second := p.footprints(span{to: slabs / 2}), p.footprints(span{from: slabs / 2, to: slabs})
		bytes := 0
		mayOverlap := false
		for i, a := range p.arrays {
			bytes += first[i].touched().within(second[i].touched()).count() * a.stride
			mayOverlap = mayOverlap || a.hasStores() && len(first[i].written.within(second[i].written)) > 0
		}
		if bestBytes < 0 || bytes < bestBytes {
			best, bestBytes = axis, bytes
			p.mayOverlap = mayOverlap
		}
	}
	p.axis = best
}

package split

import (
	"bytes"
	"fmt"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/parallel"
	"github.com/scoria/scoria/internal/spirv"
)

// A mergeRule says how the kernel changes one number of an array's elements: by stores, or by one kind of atomic.
type mergeRule struct {
	spirv.Scalar
	op spirv.AccessOp
	// along holds the numbers that every store to this one writes too. A store can leave no trace in some of them, by
	// writing the value that they had, and two such must not merge into an element that no thread wrote.
	along []spirv.Scalar
}

func (a *array) hasStores() bool {
	return slices.ContainsFunc(a.rules, func(r mergeRule) bool { return r.op == spirv.Store })
}

// findMergeRules gives each array its rules, or says why the job must stay undivided.
func (p *plan) findMergeRules(whole []spirv.Reach) {
	type place struct{ array, offset int }
	ops := map[place]spirv.AccessOp{}
	for i, access := range p.kernel.Accesses {
		if access.Op == spirv.Load || p.elementsOf(access, whole[i]).len() == 0 {
			continue
		}
		index := p.arrayOf[access.Buffer]
		a := &p.arrays[index]
		for _, s := range access.Scalars {
			at := place{array: index, offset: s.Offset}
			earlier, isKnown := ops[at]
			ops[at] = access.Op
			switch {
			case access.Op == spirv.AtomicOrdered:
				p.undivided = fmt.Sprintf("the kernel swaps a number in %s, or uses the result of an atomic there, so its threads must share that memory", a.path)
			case isKnown && earlier != access.Op:
				p.undivided = fmt.Sprintf("the kernel mixes an atomic on %s with stores or other atomics, so their order matters", a.path)
			case !isKnown && access.Op.Writes():
				a.rules = append(a.rules, mergeRule{Scalar: s, op: access.Op, along: access.Scalars})
			}
		}
		if access.Op == spirv.Store {
			a.noteStore(access)
		}
	}
}

// noteStore narrows what is stored along with each of a store's numbers.
func (a *array) noteStore(store spirv.Access) {
	isSpared := func(s spirv.Scalar) bool { return store.Indexed || !slices.Contains(store.Scalars, s) }
	for i, rule := range a.rules {
		if slices.Contains(store.Scalars, rule.Scalar) {
			a.rules[i].along = slices.DeleteFunc(slices.Clone(rule.along), isSpared)
		}
	}
}

// commit brings the devices' results into the slices, where the CPU's are already. Elements that several members may
// have written are merged first, since that can fail. The rest are then copied, with no need to save them.
func (j *job) commit(workers []*worker) error {
	workers = slices.DeleteFunc(slices.Clone(workers), func(w *worker) bool { return len(w.done) == 0 })
	devices := slices.DeleteFunc(slices.Clone(workers), func(w *worker) bool { return w.device == nil })
	for _, w := range devices {
		release, err := w.holdHostMemory()
		if err != nil {
			return fmt.Errorf("on %s: %w", w.name, err)
		}
		defer release()
	}
	for _, w := range devices {
		for i, a := range j.arrays {
			shared := w.sharedWith(workers, i)
			j.originals.save(i, shared)
			for _, s := range shared {
				if element := a.mergeSpan(j.host[i], j.originals.copies[i], w.mirrors[i].host.Bytes, s); element >= 0 {
					return fmt.Errorf("%w: threads on %s and on another member both write %s[%d]; give each its own element, or use atomics",
						ErrOverlap, w.name, a.path, element)
				}
			}
		}
	}
	for _, w := range devices {
		for i, a := range j.arrays {
			if own := w.written[i].without(w.sharedWith(workers, i)); len(own) > 0 {
				copyElements(j.host[i], w.mirrors[i].host.Bytes, own, a.stride)
			}
		}
	}
	return nil
}

// sharedWith returns the elements of an array that both the worker and some other may have written.
func (w *worker) sharedWith(all []*worker, array int) (shared spans) {
	for _, other := range all {
		if other != w {
			shared = shared.with(w.written[array].within(other.written[array])...)
		}
	}
	return shared
}

// mergeChunk is how many elements one core merges at a time.
const mergeChunk = 16 << 10

// mergeSpan is a three-way merge: what a result has changed in the original is applied to the merged array.
// It returns an element in which two members' stores conflict, or -1.
func (a *array) mergeSpan(merged, original, result []byte, s span) int {
	conflicts := make([]int, (s.len()+mergeChunk-1)/mergeChunk)
	_ = parallel.For(len(conflicts), func(i int) error {
		from := s.from + i*mergeChunk
		conflicts[i] = a.mergeElements(merged, original, result, span{from: from, to: min(from+mergeChunk, s.to)})
		return nil
	})
	return slices.Max(conflicts)
}

func (a *array) mergeElements(merged, original, result []byte, s span) (conflict int) {
	if bytes.Equal(s.of(result, a.stride), s.of(original, a.stride)) {
		return -1
	}
	for i := s.from; i < s.to; i++ {
		element := span{from: i, to: i + 1}
		now, before, after := element.of(merged, a.stride), element.of(original, a.stride), element.of(result, a.stride)
		if bytes.Equal(after, before) {
			continue
		}
		if !bytes.Equal(now, before) && a.storesCollide(now, before, after) {
			return i
		}
		for _, rule := range a.rules {
			rule.apply(numberOf(now, rule.Scalar), numberOf(before, rule.Scalar), numberOf(after, rule.Scalar))
		}
	}
	return -1
}

func numberOf(element []byte, s spirv.Scalar) []byte { return element[s.Offset:][:s.Size] }

// storesCollide reports whether two versions of an element show that both their members have stored to one number.
func (a *array) storesCollide(first, original, second []byte) bool {
	changes := func(version []byte, numbers ...spirv.Scalar) bool {
		return slices.ContainsFunc(numbers, func(s spirv.Scalar) bool { return !bytes.Equal(numberOf(version, s), numberOf(original, s)) })
	}
	return slices.ContainsFunc(a.rules, func(r mergeRule) bool {
		if r.op != spirv.Store {
			return false
		}
		byFirst, bySecond := changes(first, r.Scalar), changes(second, r.Scalar)
		return byFirst && (bySecond || changes(second, r.along...)) || bySecond && changes(first, r.along...)
	})
}

// apply takes one number. Only atomics can have changed it in both members.
func (r mergeRule) apply(now, before, after []byte) {
	switch {
	case bytes.Equal(after, before):
	case bytes.Equal(now, before):
		copy(now, after)
	default:
		r.combine(now, before, after)
	}
}

// combine applies to one member's number the atomics by which another has taken it from before to after.
func (r mergeRule) combine(now, before, after []byte) {
	const wide = 8
	switch {
	case r.Kind == spirv.Float:
		combineFloats(r.op, numberIn[float32](now), *numberIn[float32](before), *numberIn[float32](after))
	case r.Kind == spirv.Int && r.Size == wide:
		combineIntegers[int64](r.op, now, before, after)
	case r.Kind == spirv.Int:
		combineIntegers[int32](r.op, now, before, after)
	case r.Size == wide:
		combineIntegers[uint64](r.op, now, before, after)
	default:
		combineIntegers[uint32](r.op, now, before, after)
	}
}

func numberIn[T any](memory []byte) *T { return (*T)(unsafe.Pointer(unsafe.SliceData(memory))) }

func combineFloats(op spirv.AccessOp, now *float32, before, after float32) {
	switch op {
	case spirv.AtomicMin:
		*now = min(*now, after)
	case spirv.AtomicMax:
		*now = max(*now, after)
	default:
		*now = float32(float64(*now) + (float64(after) - float64(before)))
	}
}

func combineIntegers[T int32 | uint32 | int64 | uint64](op spirv.AccessOp, nowBytes, beforeBytes, afterBytes []byte) {
	now, before, after := numberIn[T](nowBytes), *numberIn[T](beforeBytes), *numberIn[T](afterBytes)
	switch op {
	case spirv.AtomicMin:
		*now = min(*now, after)
	case spirv.AtomicMax:
		*now = max(*now, after)
	case spirv.AtomicAnd:
		*now &= after
	case spirv.AtomicOr:
		*now |= after
	case spirv.AtomicXor:
		*now ^= after ^ before
	default:
		*now += after - before
	}
}

package split

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
)

// A job is one call of Run.
type job struct {
	*plan
	in unsafe.Pointer
	// host holds each buffer's memory.
	host      [][]byte
	originals *originals
}

func (t *team) newJob(in unsafe.Pointer, size []int) (*job, error) {
	threads, err := threadsOf(size)
	if err != nil {
		return nil, err
	}
	j := &job{in: in}
	key := planKey{threads: threads}
	for i := range t.buffers {
		buffer := &t.buffers[i]
		bytes, onHost := buffer.Bytes(in)
		if !onHost {
			return nil, fmt.Errorf("%s is on one device, where the other members cannot reach it; pass a slice", buffer.Path)
		}
		j.host = append(j.host, bytes)
		array, err := t.arrayOf(i, j.host)
		if err != nil {
			return nil, err
		}
		key.arrayOf = append(key.arrayOf, array)
		key.lengths = append(key.lengths, len(bytes)/max(int(buffer.Element.Size()), 1))
	}
	for _, integers := range t.integers {
		key.integers = append(key.integers, integers.Read(in))
	}
	if t.plan == nil || !reflect.DeepEqual(key, t.plan.planKey) {
		t.plan = t.newPlan(key)
	}
	j.plan = t.plan
	j.originals = &originals{arrays: j.arrays, host: j.host, copies: t.copies, saved: make([]spans, len(j.host))}
	j.originals.changed.L = &j.originals.mu
	return j, j.race
}

func threadsOf(size []int) ([3]int, error) {
	threads := [3]int{1, 1, 1}
	copy(threads[:], size)
	if len(size) == 0 || len(size) > len(threads) || slices.Min(size) < 0 || slices.Max(size) > math.MaxInt32 ||
		threads[0]*threads[1] > math.MaxInt/max(threads[2], 1) {
		return threads, fmt.Errorf("a size of %v is not one to three numbers of threads, each within 31 bits", size)
	}
	return threads, nil
}

// arrayOf returns the first buffer that is the same memory as the ith.
func (t *team) arrayOf(i int, host [][]byte) (int, error) {
	first := i
	for k := i - 1; k >= 0; k-- {
		a, b := addressesOf(host[k]), addressesOf(host[i])
		switch {
		case max(a.from, b.from) >= min(a.to, b.to):
		case a == b && t.buffers[k].Element == t.buffers[i].Element:
			first = k
		case a == b || t.writes(i) || t.writes(k):
			return 0, fmt.Errorf("%s and %s share memory but are not the same slice; pass one slice that holds both", t.buffers[k].Path, t.buffers[i].Path)
		}
	}
	return first, nil
}

func addressesOf(bytes []byte) span {
	start := int(uintptr(unsafe.Pointer(unsafe.SliceData(bytes))))
	return span{from: start, to: start + len(bytes)}
}

func (t *team) writes(buffer int) bool {
	return slices.ContainsFunc(t.kernel.Accesses, func(a spirv.Access) bool { return a.Buffer == buffer && a.Op.Writes() })
}

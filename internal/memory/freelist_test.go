package memory

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// The model is a flag for each byte.
func TestFreeListAgainstAByteMap(t *testing.T) {
	const size = 512
	rapid.Check(t, func(t *rapid.T) {
		free, used := freeList{{0, size}}, [size]bool{}
		var taken []span
		isFree := func(start, n uint64) bool { return start+n <= size && !slices.Contains(used[start:start+n], true) }
		mark := func(s span, inUse bool) {
			for i := s.start; i < s.end; i++ {
				used[i] = inUse
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"allocate": func(t *rapid.T) {
				n, alignment := rapid.Uint64Range(1, 150).Draw(t, "size"), uint64(1)<<rapid.IntRange(0, 6).Draw(t, "alignment")
				if offset, ok := free.allocate(n, alignment); ok {
					if offset%alignment != 0 || !isFree(offset, n) {
						t.Fatalf("got %d, which is misaligned or in use", offset)
					}
					taken = append(taken, span{offset, offset + n})
					mark(span{offset, offset + n}, true)
					return
				}
				for start := uint64(0); start < size; start += alignment {
					if isFree(start, n) {
						t.Fatalf("refused, though there is room at %d", start)
					}
				}
			},
			"release": func(t *rapid.T) {
				if len(taken) > 0 {
					i := rapid.IntRange(0, len(taken)-1).Draw(t, "which")
					free.release(taken[i])
					mark(taken[i], false)
					taken = slices.Delete(taken, i, i+1)
				}
			},
		})
		for _, s := range taken {
			free.release(s)
		}
		if !slices.Equal(free, freeList{{0, size}}) {
			t.Fatalf("with everything given back, the free space is %v", free)
		}
	})
}

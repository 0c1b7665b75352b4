package lit

import (
	"cmp"

	"github.com/scoria/scoria/gpu"
)

// A room is a buffer that grows. Once reserved it is never empty, so it can always be bound.
type room[T any] struct{ buffer gpu.Buffer[T] }

// reserve reports that the buffer is a new one.
func (b *room[T]) reserve(r *Renderer, n int) (fresh bool) {
	if b.buffer.Len() >= max(n, 1) {
		return false
	}
	_ = b.buffer.Close()
	var err error
	b.buffer, err = gpu.NewBuffer[T](r.device, n+n/8+16, gpu.BufferConfig{})
	if r.err = cmp.Or(r.err, err); r.recording != nil {
		r.recording.Fail("scene", err) // before a use of the zero buffer hides the cause
	}
	return true
}

// A list is made anew by the host for each frame.
type list[T any] struct {
	room[T]
	items []T
}

func (l *list[T]) upload(r *Renderer, c *gpu.Commands) {
	l.reserve(r, len(l.items))
	gpu.Write(c, l.buffer, l.items)
}

// pageSize is how many items of a table are uploaded together.
const pageSize = 256

// A table is kept from frame to frame, and only its changed pages are uploaded.
type table[T any] struct {
	room[T]
	items   []T
	changed []bool
}

func (t *table[T]) edit(i int) *T {
	t.changed[i/pageSize] = true
	return &t.items[i]
}

func (t *table[T]) add(item T) int {
	if len(t.items)%pageSize == 0 {
		t.changed = append(t.changed, true)
	}
	t.items = append(t.items, item)
	t.edit(len(t.items) - 1)
	return len(t.items) - 1
}

// upload reports whether anything had changed. With all set, it takes everything to have.
func (t *table[T]) upload(r *Renderer, c *gpu.Commands, all bool) (some bool) {
	all = t.reserve(r, len(t.items)) || all
	for page := 0; page < len(t.changed); page++ {
		first := page
		for ; page < len(t.changed) && (all || t.changed[page]); page++ {
			t.changed[page] = false
		}
		if page > first && r.err == nil {
			gpu.Write(c, t.buffer.Slice(first*pageSize, t.buffer.Len()), t.items[first*pageSize:min(page*pageSize, len(t.items))])
			some = true
		}
	}
	return some
}

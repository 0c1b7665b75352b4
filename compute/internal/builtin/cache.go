// Package builtin keeps what the engine's own kernels need on each device: their compiled variants, and the tuner's results.
package builtin

import (
	"sync"

	"github.com/scoria/scoria/internal/resource"
)

// A Variant says how to make something on a device.
type Variant[T any] interface {
	comparable
	Build(*resource.Store) (T, error)
}

// A Cache makes each variant once for each device, and keeps it until that closes. The zero value is ready to use.
type Cache[V Variant[T], T any] struct {
	mu      sync.Mutex
	entries map[entryKey[V]]func() (T, error)
}

type entryKey[V comparable] struct {
	store   *resource.Store
	variant V
}

// Get builds the variant if need be, without blocking goroutines that want other variants.
func (c *Cache[V, T]) Get(store *resource.Store, v V) (T, error) {
	c.mu.Lock()
	get, known := c.entries[entryKey[V]{store, v}]
	if !known {
		get = c.add(entryKey[V]{store, v})
	}
	c.mu.Unlock()
	return get()
}

func (c *Cache[V, T]) add(k entryKey[V]) func() (T, error) {
	if c.entries == nil {
		c.entries = map[entryKey[V]]func() (T, error){}
	}
	c.entries[k] = sync.OnceValues(func() (T, error) {
		forget := func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.entries, k)
		}
		built, err := k.variant.Build(k.store)
		if err != nil {
			forget() // so that a later call tries again
		} else {
			k.store.Adopt(new(resource.Object), "an entry for a built-in kernel", forget)
		}
		return built, err
	})
	return c.entries[k]
}

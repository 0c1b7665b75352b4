package frame

import (
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
)

// A Cache keeps resources for each of a few keys, such as a map's size, and frees those that have fallen out of use.
// The zero value is empty.
type Cache[K comparable, V any] struct {
	// entries has the last used first.
	entries []*cacheEntry[K, V]
}

type cacheEntry[K comparable, V any] struct {
	key   K
	value V
	scope *gpu.Device
	// idleFrames counts those since it was used.
	idleFrames int
	// output is the image that it was last used for, if it is of no use once that is closed.
	output *resource.Image
}

// A renderer draws a few views, for a screen and some textures.
const (
	maxCacheEntries = 4
	maxViews        = 12
	maxIdleFrames   = 120
)

// Get returns a key's value, which build makes if there is none. If that fails, so does the frame, and Get returns nil.
func (c *Cache[K, V]) Get(f *Frame, key K, build func(*Builder) V) *V {
	return c.get(f, key, build, maxCacheEntries, nil)
}

func (c *Cache[K, V]) get(f *Frame, key K, build func(*Builder) V, most int, output *resource.Image) *V {
	var found *cacheEntry[K, V]
	if i := slices.IndexFunc(c.entries, func(entry *cacheEntry[K, V]) bool { return entry.key == key }); i >= 0 {
		found = c.entries[i]
		c.entries = slices.Delete(c.entries, i, i+1)
	}
	c.age(most)

	var err error
	if found == nil {
		found, err = newCacheEntry(f, key, build)
	}
	if err != nil && len(c.entries) > 0 { // the others may be what uses up the memory
		c.Clear()
		found, err = newCacheEntry(f, key, build)
	}
	if err != nil {
		f.Fail(err)
		return nil
	}
	found.idleFrames = 0
	found.output = output
	c.entries = slices.Insert(c.entries, 0, found)
	return &found.value
}

func newCacheEntry[K comparable, V any](f *Frame, key K, build func(*Builder) V) (*cacheEntry[K, V], error) {
	b := &Builder{Device: f.Device.Scope()}
	entry := &cacheEntry[K, V]{key: key, value: build(b), scope: b.Device}
	if b.Err != nil {
		entry.close()
	}
	return entry, b.Err
}

// Skip stands for a frame that needs no value, so that those go in time.
func (c *Cache[K, V]) Skip() { c.age(len(c.entries)) }

// age counts an idle frame for each entry. It frees those that are of no more use, and all but the most recent ones.
func (c *Cache[K, V]) age(most int) {
	kept := c.entries[:0]
	for i, entry := range c.entries {
		entry.idleFrames++
		if entry.idleFrames > maxIdleFrames || i >= most || entry.output != nil && entry.output.IsClosed() {
			entry.close()
		} else {
			kept = append(kept, entry)
		}
	}
	clear(c.entries[len(kept):])
	c.entries = kept
}

// Clear frees every value.
func (c *Cache[K, V]) Clear() { c.truncate(0) }

// truncate frees all but the most recently used entries.
func (c *Cache[K, V]) truncate(kept int) {
	for _, entry := range c.entries[kept:] {
		entry.close()
	}
	c.entries = slices.Delete(c.entries, kept, len(c.entries))
}

func (e *cacheEntry[K, V]) close() { _ = e.scope.Close() } // a scope's cannot fail

// PerSize keeps a value for each size of picture. Dragging a window passes through many, so a value goes with its output image.
type PerSize[V any] struct{ sizes Cache[Size, V] }

// Get is as for a [Cache].
func (p *PerSize[V]) Get(f *Frame, size Size, build func(*Builder) V) *V {
	return p.sizes.get(f, size, build, maxCacheEntries, resource.SubresourceOf(f.Output).Image)
}

// Clear frees every value.
func (p *PerSize[V]) Clear() { p.sizes.Clear() }

// Require makes an image that is freed with the value that Get last returned, unless it exists.
// Like Get, it gives up the other sizes before it fails the frame.
func (p *PerSize[V]) Require(f *Frame, target *gpu.Image, config gpu.ImageConfig) {
	if target.Mips() > 0 {
		return
	}
	b := Builder{Device: p.sizes.entries[0].scope}
	*target = b.Image(config)
	if b.Err != nil && len(p.sizes.entries) > 1 {
		p.sizes.truncate(1)
		b.Err = nil
		*target = b.Image(config)
	}
	f.Fail(b.Err)
}

// PerView keeps a value for each view, which is known by its output image. The zero value is empty.
type PerView[V any] struct{ views Cache[viewKey, V] }

type viewKey struct {
	output gpu.Image
	size   Size
}

// Get is as for a [Cache].
func (p *PerView[V]) Get(f *Frame, build func(*Builder) V) *V {
	return p.views.get(f, viewKey{output: f.Output, size: f.Targets.Size}, build, maxViews, resource.SubresourceOf(f.Output).Image)
}

// Clear frees every value.
func (p *PerView[V]) Clear() { p.views.Clear() }

// PerKey keeps a value for each key, such as a batch, that asks for one in every frame. The zero value is empty.
type PerKey[K comparable, V any] struct {
	entries map[K]*cacheEntry[struct{}, V]
}

// Get returns a key's value, which starts at zero, and the recorder whose buffers are freed with it.
func (p *PerKey[K, V]) Get(f *Frame, key K) (*V, buffer.Recorder) {
	entry := p.entries[key]
	if entry == nil {
		if p.entries == nil {
			p.entries = map[K]*cacheEntry[struct{}, V]{}
		}
		entry = &cacheEntry[struct{}, V]{scope: f.Device.Scope()}
		p.entries[key] = entry
	}
	entry.idleFrames = 0
	return &entry.value, buffer.Recorder{Device: entry.scope, Commands: f.Commands}
}

// Sweep frees the values that have not been asked for since the last sweep.
func (p *PerKey[K, V]) Sweep() {
	for key, entry := range p.entries {
		entry.idleFrames++
		if entry.idleFrames > 1 {
			entry.close()
			delete(p.entries, key)
		}
	}
}

// Package resource makes a device's buffers, images and samplers, and destroys each
// when its owner has closed it and no command needs it any more.
package resource

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// A Store holds everything that lives on one device. It is safe for concurrent use.
type Store struct {
	*driver.Device
	Allocator *memory.Allocator
	// Reclaim is the queue's. It waits for all submissions, and frees what they held and what is kept for later ones.
	Reclaim func() error

	// SRGBAsUnorm reports that the device refuses storage use of an sRGB image, even through a view of another format.
	// Every SRGB8 image is then a UNORM one with sRGB views, as if it had RawBlits.
	SRGBAsUnorm bool

	// ArrayUses is what the layouts of new arrays are chosen from.
	ArrayUses layout.Survey

	formats []deviceFormat // by sl.Format

	mu       sync.Mutex
	live     map[*Object]bool
	samplers map[sl.Sampler]vk.Sampler
}

// NewStore returns an empty store.
func NewStore(device *driver.Device) *Store {
	s := &Store{
		Device: device, Allocator: memory.NewAllocator(device),
		live: map[*Object]bool{}, samplers: map[sl.Sampler]vk.Sampler{},
	}
	s.chooseFormats()
	s.SRGBAsUnorm = s.refusesSRGBStorage()
	return s
}

// An Object is the reference count of something on a device: one reference from its owner, until
// Close, and one from each use by a command that is recorded or in flight. That defers its destruction.
type Object struct {
	// Name is how messages refer to the object, such as `buffer "sparks"`.
	Name  string
	Store *Store

	references atomic.Int32
	closed     atomic.Bool
	destroy    func()
}

// Adopt registers an object, with its owner's reference and the function that destroys it.
func (s *Store) Adopt(o *Object, name string, destroy func()) {
	o.Name = name
	o.Store = s
	o.destroy = destroy
	o.references.Store(1)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.live[o] = true
}

// AfterDestroy adds a function to call once the object is destroyed. Only its owner calls it, and before Close.
func (o *Object) AfterDestroy(f func()) {
	o.Store.mu.Lock()
	defer o.Store.mu.Unlock()
	before := o.destroy
	o.destroy = func() {
		before()
		f()
	}
}

// Retain adds a reference, unless the object is closed.
func (o *Object) Retain() error {
	for {
		n := o.references.Load()
		if n == 0 || o.closed.Load() {
			return fmt.Errorf("%s was %w", o.Name, driver.ErrClosed)
		}
		if o.references.CompareAndSwap(n, n+1) {
			return nil
		}
	}
}

// RetainAgain adds a reference for a caller that has one, and so works on a closed object too.
func (o *Object) RetainAgain() { o.references.Add(1) }

// IsClosed reports that its owner has closed it.
func (o *Object) IsClosed() bool { return o.closed.Load() }

// Release drops a reference. The last one destroys the object.
func (o *Object) Release() {
	s := o.Store
	if o.references.Add(-1) > 0 {
		return
	}
	if err := s.Enter(); err != nil { // a closing device destroys what is left
		return
	}
	defer s.Leave()
	s.mu.Lock()
	delete(s.live, o)
	s.mu.Unlock()
	o.destroy()
}

// Close drops the owner's reference, once.
func (o *Object) Close() error {
	if !o.closed.Swap(true) {
		o.Release()
	}
	return nil
}

// DestroyAll destroys what is left, in use or not. The device must be shut down and idle.
func (s *Store) DestroyAll() {
	s.mu.Lock()
	live := slices.Collect(maps.Keys(s.live)) // a scope may still be made, though it can hold nothing
	s.mu.Unlock()
	for _, o := range live {
		o.closed.Store(true)
		o.destroy()
	}
	for _, sampler := range s.samplers {
		s.VK.DestroySampler(s.Handle, sampler)
	}
	s.Allocator.Destroy()
}

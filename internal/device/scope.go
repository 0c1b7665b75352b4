package device

import (
	"fmt"
	"sync"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
)

// A scope holds what has been made through it and is still there.
type scope struct {
	parent *Device
	// self stands for the scope in its parent.
	self resource.Object

	mu      sync.Mutex
	objects map[*resource.Object]bool // nil once closed
}

// NewScope returns a device that shares all with d, and closes with it.
func NewScope(d *Device) *Device {
	s := &scope{parent: d, objects: map[*resource.Object]bool{}}
	d.store.Adopt(&s.self, "a scope", s.closeObjects)
	_ = Keep(d, &s.self) // which closes it, if d is closed
	return &Device{store: d.store, queue: d.queue, scope: s}
}

// Root returns the device itself, for what is to last as long as that does.
func Root(d *Device) *Device {
	for d.scope != nil {
		d = d.scope.parent
	}
	return d
}

// Keep has a new object close with the scope. If that is closed already, so is the object.
func Keep(d *Device, o *resource.Object) error {
	s := d.scope
	if s == nil {
		return nil
	}
	o.AfterDestroy(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.objects, o)
	})
	s.mu.Lock()
	open := s.objects != nil
	if open {
		s.objects[o] = true
	}
	if s.mu.Unlock(); !open {
		_ = o.Close()
		return fmt.Errorf("%s: its scope was %w", o.Name, driver.ErrClosed)
	}
	return nil
}

// OnClose has f called when the scope closes, unless the result is closed first, which calls it too.
func OnClose(d *Device, f func()) *resource.Object {
	o := new(resource.Object)
	d.store.Adopt(o, "a part of a scope", sync.OnceFunc(f))
	_ = Keep(d, o)
	return o
}

func (s *scope) close() { _ = s.self.Close() }

func (s *scope) closeObjects() {
	s.mu.Lock()
	objects := s.objects
	s.objects = nil
	s.mu.Unlock()
	for o := range objects {
		_ = o.Close()
	}
}

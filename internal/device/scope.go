package device

import (
	"fmt"
	"sync"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
)

// A scope owns the live resources that were made through it.
type scope struct {
	parent *Device
	// self is the scope's entry in its parent, so that closing the parent closes it.
	self resource.Object

	mu      sync.Mutex
	objects map[*resource.Object]bool // nil once closed
}

// NewScope returns a device that shares d's store and queue, and closes with d.
func NewScope(d *Device) *Device {
	s := &scope{parent: d, objects: map[*resource.Object]bool{}}
	d.store.Adopt(&s.self, "a scope", s.closeObjects)
	_ = AddToScope(d, &s.self) // which closes it, if d is closed
	return &Device{store: d.store, queue: d.queue, scope: s}
}

// Root returns the device that is no scope.
func Root(d *Device) *Device {
	for d.scope != nil {
		d = d.scope.parent
	}
	return d
}

// AddToScope makes a new object close with the scope, if d is one. If the scope is closed already, it closes the object and fails.
func AddToScope(d *Device, o *resource.Object) error {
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
	s.mu.Unlock()
	if !open {
		_ = o.Close()
		return fmt.Errorf("%s: its scope was %w", o.Name, driver.ErrClosed)
	}
	return nil
}

// OnClose calls f once, when d closes or the result is closed. If d is closed already, that is now.
func OnClose(d *Device, f func()) *resource.Object {
	o := new(resource.Object)
	f = sync.OnceFunc(f)
	d.store.Adopt(o, "a close callback", f)
	if d.store.Enter() != nil { // the device is closed, or is closing and may have missed it
		f()
		return o
	}
	defer d.store.Leave()
	_ = AddToScope(d, o)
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

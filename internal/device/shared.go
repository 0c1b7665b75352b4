package device

import (
	"reflect"
	"sync"
	"unsafe"
)

// sharedValues is no sync.Map, since every package that can reach one of those compiles its generic code again.
type sharedValues struct {
	mu     sync.Mutex
	byType map[reflect.Type]unsafe.Pointer
}

// Shared returns the one value of a type that a device shares with its scopes. It starts as the zero value.
func Shared[T any](d *Device) *T { return (*T)(Root(d).shared.get(reflect.TypeFor[T]())) }

func (s *sharedValues) get(t reflect.Type) unsafe.Pointer {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byType == nil {
		s.byType = map[reflect.Type]unsafe.Pointer{}
	}
	if s.byType[t] == nil {
		s.byType[t] = reflect.New(t).UnsafePointer()
	}
	return s.byType[t]
}

package vk

import (
	"reflect"
	"runtime"
	"unsafe"
)

const arenaBlockSize = 4 << 10

// An Arena is a bump allocator for the structs of a call. One that is Reset rather
// than freed makes calls without allocating. The zero value is ready to use.
//
// Its blocks are on Go's heap, where nothing moves, but the collector does not look inside them.
// So what is stored in an arena may point only into an arena, and the arena must stay reachable
// while Vulkan reads it. For a local variable, a deferred Free sees to that.
type Arena struct {
	blocks  [][]byte
	current int
	used    int
}

func (a *Arena) alloc(size int) unsafe.Pointer {
	size = (size + 7) &^ 7
	for a.current < len(a.blocks) && a.used+size > len(a.blocks[a.current]) {
		a.current++
		a.used = 0
	}
	if a.current == len(a.blocks) {
		words := make([]uint64, max(size, arenaBlockSize)/8) // for their alignment
		a.blocks = append(a.blocks, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words)))
	}
	memory := a.blocks[a.current][a.used : a.used+size]
	a.used += size
	// The collector's write barrier looks at old values, which must not pass for pointers.
	clear(memory)
	return unsafe.Pointer(&memory[0])
}

// Reset makes all of the arena's memory available again.
func (a *Arena) Reset() { a.current, a.used = 0, 0 }

// Free keeps the arena's memory alive up to this call, and then leaves it to the collector.
func (a *Arena) Free() {
	runtime.KeepAlive(a.blocks)
	*a = Arena{}
}

// String copies s into the arena, with a closing NUL.
func (a *Arena) String(s string) *byte {
	text := Make[byte](a, len(s)+1)
	copy(text, s)
	return &text[0]
}

// Strings copies a list of strings into the arena.
func (a *Arena) Strings(list []string) **byte {
	pointers := Make[*byte](a, len(list))
	for i, s := range list {
		pointers[i] = a.String(s)
	}
	return unsafe.SliceData(pointers)
}

// Make returns n zero values in the arena, to be filled by field so that their sType stays.
func Make[T any](a *Arena, n int) []T {
	if n == 0 {
		return nil
	}
	items := unsafe.Slice((*T)(a.alloc(n*int(unsafe.Sizeof(*new(T))))), n)
	setStructureTypes(items)
	return items
}

// New copies one value into the arena.
func New[T any](a *Arena, value T) *T { return Slice(a, value) }

// Slice copies values into the arena and returns the first, or nil if there are none.
func Slice[T any](a *Arena, values ...T) *T {
	if len(values) == 0 {
		return nil
	}
	items := unsafe.Slice((*T)(a.alloc(len(values)*int(unsafe.Sizeof(values[0])))), len(values))
	copy(items, values)
	setStructureTypes(items)
	return &items[0]
}

// setStructureTypes sets sType, the first field. It uses a table because asserting a method on
// each type would have the runtime allocate, now and then, for its caches.
func setStructureTypes[T any](items []T) {
	if tag, tagged := structureTypes[reflect.TypeFor[T]()]; tagged {
		for i := range items {
			*(*StructureType)(unsafe.Pointer(&items[i])) = tag
		}
	}
}

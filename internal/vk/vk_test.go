package vk

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A fact is a C expression and the value that the binding gives it.
type fact struct {
	expression string
	value      int64
}

func TestLayoutMatchesTheCHeader(t *testing.T) {
	var source strings.Builder
	source.WriteString("#include <stddef.h>\n#include <stdio.h>\n#include <vulkan/vulkan_core.h>\nint main(void) {\n")
	for _, f := range facts {
		fmt.Fprintf(&source, "printf(\"%%lld\\n\", (long long)%s);\n", f.expression)
	}
	program := filepath.Join(t.TempDir(), "facts")
	cc := exec.Command("cc", "-o", program, "-x", "c", "-")
	cc.Stdin = strings.NewReader(source.String() + "}\n")
	if out, err := cc.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	out, err := exec.Command(program).Output()
	values := strings.Fields(string(out))
	if err != nil || len(values) != len(facts) {
		t.Fatalf("%d values for %d facts: %v", len(values), len(facts), err)
	}
	for i, f := range facts {
		if values[i] != fmt.Sprint(f.value) {
			t.Errorf("%s is %s in C, and %d in Go", f.expression, values[i], f.value)
		}
	}
}

func TestMissingLoaderIsAnError(t *testing.T) {
	_, err := openLoader([]string{"libvulkan-absent.so.1"})
	if !errors.Is(err, ErrNoDriver) || !strings.Contains(err.Error(), "libvulkan-absent.so.1") {
		t.Fatalf("got %v", err)
	}
}

func TestTheDriversLoaderIsEnough(t *testing.T) {
	first := loaderNames(runtime.GOOS)[0]
	if _, err := openLoader([]string{first}); err != nil || first == "libvulkan.so" {
		t.Fatalf("loading %s: %v", first, err)
	}
}

func TestArenaSetsStructureTypesAndReusesMemory(t *testing.T) {
	var a Arena
	defer a.Free()
	fill := func() {
		a.Reset()
		infos := unsafe.Slice(Slice(&a, BufferCreateInfo{Size: 1}, BufferCreateInfo{Size: 2}), 2)
		if infos[1].sType != StructureTypeBufferCreateInfo || infos[1].Size != 2 {
			t.Fatalf("got %+v", infos[1])
		}
		large := Make[uint32](&a, arenaBlockSize)
		if large[len(large)-1] != 0 {
			t.Fatal("reused memory was not cleared")
		}
		large[len(large)-1] = 7
	}
	if allocs := testing.AllocsPerRun(3, fill); allocs != 0 || len(a.blocks) != 2 {
		t.Fatalf("%v allocations, %d blocks", allocs, len(a.blocks))
	}
}

// growStack uses about as many KiB of stack as its argument.
func growStack(depth int) byte {
	var frame [1024]byte
	if depth > 0 {
		frame[depth%len(frame)] = growStack(depth - 1)
	}
	return frame[depth/2%len(frame)]
}

// The callee is Go behind a C entry point, so it can move the caller's stack and collect garbage in the middle of a call.
func TestPointerArgumentsStayValidDuringACall(t *testing.T) {
	callee := purego.NewCallback(func(out *uint64, info *BufferCreateInfo, _, _, _, _, _, last uintptr) uintptr {
		growStack(256)
		runtime.GC()
		*out = info.Size + uint64(*info.PQueueFamilyIndices)
		return last
	})
	var a Arena
	defer a.Free()
	index := New[uint32](&a, 2)
	Make[byte](&a, arenaBlockSize) // so that the two are in different blocks
	info := New(&a, BufferCreateInfo{Size: 40, PQueueFamilyIndices: index})
	var local uint64
	result := call(callee, uintptr(unsafe.Pointer(&local)), uintptr(unsafe.Pointer(info)), 0, 0, 0, 0, 0, 8)
	if local != 42 || result != 8 {
		t.Errorf("the callee wrote %d and returned %d, want 42 and 8", local, result)
	}
}

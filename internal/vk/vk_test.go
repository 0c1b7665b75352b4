package vk

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"unsafe"
)

// A fact is a C expression and the value that the binding gives it.
type fact struct {
	expression string
	value      int64
}

func compileFacts(facts []fact) ([]byte, error) {
	var source strings.Builder
	source.WriteString("#include <stddef.h>\n#include <vulkan/vulkan_core.h>\n")
	for _, f := range facts {
		fmt.Fprintf(&source, "_Static_assert(%s == %d, %q);\n", f.expression, f.value, f.expression)
	}
	cc := exec.Command("cc", "-fsyntax-only", "-x", "c", "-")
	cc.Stdin = strings.NewReader(source.String())
	return cc.CombinedOutput()
}

func TestLayoutMatchesTheCHeader(t *testing.T) {
	if out, err := compileFacts(facts); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if _, err := compileFacts([]fact{{"sizeof(VkExtent2D)", 12}}); err == nil {
		t.Fatal("the C compiler accepted a wrong size")
	}
}

func TestMissingLoaderIsAnError(t *testing.T) {
	names, opened := loaderNames, getProcAddr
	t.Cleanup(func() { loaderNames, getProcAddr = names, opened })
	loaderNames, getProcAddr = []string{"libvulkan-absent.so.1"}, nil
	if err := Load(); !errors.Is(err, ErrNoDriver) || !strings.Contains(err.Error(), "libvulkan-absent.so.1") {
		t.Fatalf("got %v", err)
	}
}

func TestTheDriversLoaderIsEnough(t *testing.T) {
	names, opened := loaderNames, getProcAddr
	t.Cleanup(func() { loaderNames, getProcAddr = names, opened })
	loaderNames, getProcAddr = names[:1], nil
	if err := Load(); err != nil || loaderNames[0] == "libvulkan.so" {
		t.Fatalf("loading %s: %v", loaderNames[0], err)
	}
}

func TestArenaTagsAndReuses(t *testing.T) {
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

package faults_test

import (
	"maps"
	"reflect"
	"strings"
	"sync"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// An objectCounter counts Vulkan's live objects at the binding, independently of the engine's own counts.
type objectCounter struct {
	mu sync.Mutex
	// live has each object's kind, which is its type's name unless it is a pooled buffer.
	live map[object]string
}

type object struct {
	typ    reflect.Type
	handle uint64
}

const pooledBuffer = "scratch"

func countObjects(t *testing.T) *objectCounter {
	c := &objectCounter{live: map[object]string{}}
	table := Vulkan(t)
	for field, entry := range reflect.ValueOf(table).Elem().Fields() {
		switch name := field.Name; {
		case strings.HasPrefix(name, "Create") || name == "AllocateMemory":
			intercept(t, entry, func(k call) []reflect.Value {
				results := k.make()
				if vk.Result(results[0].Int()) == vk.Success {
					c.add(k.args[len(k.args)-1].Elem())
				}
				return results
			})
		case strings.HasPrefix(name, "Destroy") || name == "FreeMemory":
			intercept(t, entry, func(k call) []reflect.Value {
				c.remove(k.args[len(k.args)-1])
				return k.make()
			})
		}
	}
	// The windowing library makes surfaces, so they count from their first use.
	intercept(t, variable(&table.GetPhysicalDeviceSurfaceSupport), func(k call) []reflect.Value {
		c.add(k.args[2])
		return k.make()
	})
	setName := table.SetDebugUtilsObjectName
	Replace(t, &table.SetDebugUtilsObjectName, func(d vk.Device, info *vk.DebugUtilsObjectNameInfo) vk.Result {
		if vk.StringAt(info.PObjectName) == pooledBuffer {
			c.mu.Lock()
			c.live[object{reflect.TypeFor[vk.Buffer](), info.ObjectHandle}] = pooledBuffer
			c.mu.Unlock()
		}
		return setName(d, info)
	})
	return c
}

func (c *objectCounter) add(handle reflect.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.live[object{handle.Type(), handle.Uint()}] = handle.Type().Name()
}

func (c *objectCounter) remove(handle reflect.Value) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.live, object{handle.Type(), handle.Uint()})
}

func (c *objectCounter) all() map[string]int {
	c.mu.Lock()
	defer c.mu.Unlock()
	counts := map[string]int{}
	for _, kind := range c.live {
		counts[kind]++
	}
	return counts
}

// pooled are the kinds that the engine keeps spares of. How many depends on how far the host has run ahead of the device.
var pooled = []string{pooledBuffer, "DeviceMemory", "CommandPool", "DescriptorPool", "QueryPool"}

// settled counts the other kinds, whose numbers follow from what the program holds.
func (c *objectCounter) settled() map[string]int {
	counts := c.all()
	for _, kind := range pooled {
		delete(counts, kind)
	}
	return counts
}

func wantCounts(t Failer, got, want map[string]int) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatal("the live objects are\n", got, "\nand should be\n", want)
	}
}

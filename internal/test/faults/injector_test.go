package faults_test

import (
	"fmt"
	"os"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// A fallible is a command, with what the specification lets it return beside running out of memory.
type fallible struct {
	variable reflect.Value
	results  []vk.Result
}

func fails[F any](command *F, results ...vk.Result) fallible {
	return fallible{variable(command), results}
}

const lost, surfaceLost, outOfDate = vk.ErrorDeviceLost, vk.ErrorSurfaceLost, vk.ErrorOutOfDate

var fallibles = map[string]fallible{
	"AcquireNextImage":                       fails(&vk.AcquireNextImage, lost, surfaceLost, outOfDate, vk.Timeout),
	"AllocateCommandBuffers":                 fails(&vk.AllocateCommandBuffers),
	"AllocateDescriptorSets":                 fails(&vk.AllocateDescriptorSets, vk.ErrorOutOfPoolMemory, vk.ErrorFragmentedPool),
	"AllocateMemory":                         fails(&vk.AllocateMemory, vk.ErrorTooManyObjects),
	"BeginCommandBuffer":                     fails(&vk.BeginCommandBuffer),
	"BindBufferMemory":                       fails(&vk.BindBufferMemory),
	"BindImageMemory":                        fails(&vk.BindImageMemory),
	"CreateBuffer":                           fails(&vk.CreateBuffer),
	"CreateCommandPool":                      fails(&vk.CreateCommandPool),
	"CreateComputePipelines":                 fails(&vk.CreateComputePipelines),
	"CreateDebugUtilsMessenger":              fails(&vk.CreateDebugUtilsMessenger),
	"CreateDescriptorPool":                   fails(&vk.CreateDescriptorPool),
	"CreateDescriptorSetLayout":              fails(&vk.CreateDescriptorSetLayout),
	"CreateDevice":                           fails(&vk.CreateDevice, lost),
	"CreateGraphicsPipelines":                fails(&vk.CreateGraphicsPipelines),
	"CreateImage":                            fails(&vk.CreateImage),
	"CreateImageView":                        fails(&vk.CreateImageView),
	"CreateInstance":                         fails(&vk.CreateInstance),
	"CreatePipelineCache":                    fails(&vk.CreatePipelineCache),
	"CreatePipelineLayout":                   fails(&vk.CreatePipelineLayout),
	"CreateQueryPool":                        fails(&vk.CreateQueryPool),
	"CreateSampler":                          fails(&vk.CreateSampler),
	"CreateSemaphore":                        fails(&vk.CreateSemaphore),
	"CreateShaderModule":                     fails(&vk.CreateShaderModule),
	"CreateSwapchain":                        fails(&vk.CreateSwapchain, lost, surfaceLost, outOfDate), // drivers return the last unasked
	"DeviceWaitIdle":                         fails(&vk.DeviceWaitIdle, lost),
	"EndCommandBuffer":                       fails(&vk.EndCommandBuffer),
	"EnumerateDeviceExtensionProperties":     fails(&vk.EnumerateDeviceExtensionProperties),
	"EnumerateInstanceExtensionProperties":   fails(&vk.EnumerateInstanceExtensionProperties),
	"EnumeratePhysicalDevices":               fails(&vk.EnumeratePhysicalDevices),
	"GetPhysicalDeviceImageFormatProperties": fails(&vk.GetPhysicalDeviceImageFormatProperties),
	"GetPhysicalDeviceSurfaceCapabilities":   fails(&vk.GetPhysicalDeviceSurfaceCapabilities, surfaceLost),
	"GetPhysicalDeviceSurfaceFormats":        fails(&vk.GetPhysicalDeviceSurfaceFormats, surfaceLost),
	"GetPhysicalDeviceSurfacePresentModes":   fails(&vk.GetPhysicalDeviceSurfacePresentModes, surfaceLost),
	"GetPhysicalDeviceSurfaceSupport":        fails(&vk.GetPhysicalDeviceSurfaceSupport, surfaceLost),
	"GetPipelineCacheData":                   fails(&vk.GetPipelineCacheData),
	"GetQueryPoolResults":                    fails(&vk.GetQueryPoolResults, lost),
	"GetSemaphoreCounterValue":               fails(&vk.GetSemaphoreCounterValue, lost),
	"GetSwapchainImages":                     fails(&vk.GetSwapchainImages),
	"MapMemory":                              fails(&vk.MapMemory, vk.ErrorMemoryMapFailed),
	"QueuePresent":                           fails(&vk.QueuePresent, lost, surfaceLost, outOfDate),
	"QueueSubmit2":                           fails(&vk.QueueSubmit2, lost),
	"QueueWaitIdle":                          fails(&vk.QueueWaitIdle, lost),
	"ResetCommandPool":                       fails(&vk.ResetCommandPool),
	"ResetDescriptorPool":                    fails(&vk.ResetDescriptorPool),
	"SetDebugUtilsObjectName":                fails(&vk.SetDebugUtilsObjectName),
	"WaitSemaphores":                         fails(&vk.WaitSemaphores, lost),
}

func TestEveryCommandThatCanFailIsSwept(t *testing.T) {
	found := regexp.MustCompile(`(?m)^var (\w+) = func\(.*\) Result \{$`).FindAllStringSubmatch(string(Must(os.ReadFile("../../vk/commands_gen.go"))(t)), -1)
	for _, match := range found {
		if _, listed := fallibles[match[1]]; !listed {
			t.Errorf("vk.%s is not among the fallibles", match[1])
		}
	}
	if len(found) != len(fallibles) {
		t.Errorf("the binding has %d, and %d are listed", len(found), len(fallibles))
	}
}

// A fault is a result that a call, and some later ones of its command, return.
type fault struct {
	command, site string
	result        vk.Result
	times         int
}

func (f fault) String() string {
	return fmt.Sprintf("vk.%s returned %d up to %d times, from %s", f.command, f.result, f.times, f.site)
}

// How often a fault comes: once, which the engine may get over; on its second try too, so that one
// buffer or image fails and the next does not; more often than any one call tries; or until the work gives up.
const once, twice, lasting, always = 1, 2, 24, 1 << 20

// faultsAt lists those for a call that the given lines of the engine lead to. The short form tells calls
// apart by the nearest few lines alone, but each buffer and image counts, since each has its own way to fail.
func faultsAt(command string, lines []string) []fault {
	site := strings.Join(lines[:min(len(lines), rounds(3, len(lines)))], " ")
	faults := []fault{{command, site, vk.ErrorOutOfDeviceMemory, lasting}, {command, site, vk.ErrorOutOfHostMemory, once}}
	if command == "CreateBuffer" || command == "CreateImage" {
		for _, times := range []int{always, twice}[:rounds(1, 2)] {
			faults = append(faults, fault{command, strings.Join(lines, " "), vk.ErrorOutOfDeviceMemory, times})
		}
	}
	for _, r := range fallibles[command].results {
		switch r {
		case outOfDate, vk.Timeout, lost:
			faults = append(faults, fault{command, site, r, once})
		case surfaceLost:
			faults = append(faults, fault{command, site, r, once}, fault{command, site, r, lasting})
		default:
			faults = append(faults, fault{command, site, r, lasting})
		}
	}
	return faults
}

// An injector gives each attempt at some work the first fault that no attempt has had.
type injector struct {
	// wanted picks the faults to try.
	wanted func(fault) bool

	mu     sync.Mutex
	tried  map[fault]bool
	armed  bool
	firing *fault
	left   int
	isLost bool
}

func newInjector(t *testing.T, wanted func(fault) bool) *injector {
	in := &injector{wanted: wanted, tried: map[fault]bool{}}
	for command, f := range fallibles {
		intercept(t, f.variable, func(k call) []reflect.Value {
			r := in.decide(command)
			if r == vk.Success {
				return k.make()
			}
			if takesEffect(command, r) {
				k.make()
			}
			return []reflect.Value{reflect.ValueOf(r)}
		})
	}
	return in
}

// takesEffect follows the specification: a refused image is still given back, and a lost device's work has ended.
func takesEffect(command string, r vk.Result) bool {
	if command == "QueuePresent" {
		return r == lost || r == surfaceLost || r == outOfDate
	}
	return r == lost && strings.Contains(command, "Wait")
}

// attempt returns the fault that the work met, if it met one.
func (in *injector) attempt(work func() error) (met *fault, err error) {
	in.mu.Lock()
	in.armed = !in.isLost
	in.mu.Unlock()
	err = work()
	in.mu.Lock()
	defer in.mu.Unlock()
	met, in.armed, in.firing = in.firing, false, nil
	return met, err
}

func (in *injector) replaceDevice() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.isLost = false
}

func (in *injector) decide(command string) vk.Result {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.armed {
		in.arm(command)
	}
	switch f := in.firing; {
	case in.isLost && slices.Contains(fallibles[command].results, lost):
		return lost
	case f != nil && f.command == command && in.left > 0:
		in.left--
		return f.result
	}
	return vk.Success
}

func (in *injector) arm(command string) {
	for _, f := range faultsAt(command, engineLines()) {
		if !in.tried[f] && in.wanted(f) {
			in.tried[f], in.firing, in.left, in.armed, in.isLost = true, &f, f.times, false, f.result == lost
			return
		}
	}
}

// engineLines returns the engine's part of the stack, innermost first.
func engineLines() (lines []string) {
	callers := make([]uintptr, 100)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var f runtime.Frame
		if f, more = frames.Next(); strings.Contains(f.Function, "/scoria/") && !strings.HasSuffix(f.File, "_test.go") && !strings.Contains(f.Function, "/vk.") {
			lines = append(lines, fmt.Sprintf("%s:%d", path.Base(f.File), f.Line))
		}
	}
	return lines
}

package faults_test

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

const lost, surfaceLost, outOfDate = vk.ErrorDeviceLost, vk.ErrorSurfaceLost, vk.ErrorOutOfDate

// otherResults has what the specification lets a command return, beside running out of memory.
var otherResults = map[string][]vk.Result{
	"AcquireNextImage":                     {lost, surfaceLost, outOfDate, vk.Timeout},
	"AllocateDescriptorSets":               {vk.ErrorOutOfPoolMemory, vk.ErrorFragmentedPool},
	"AllocateMemory":                       {vk.ErrorTooManyObjects},
	"CreateDevice":                         {lost},
	"CreateSwapchain":                      {lost, surfaceLost, outOfDate}, // drivers return the last unasked
	"DeviceWaitIdle":                       {lost},
	"GetPhysicalDeviceSurfaceCapabilities": {surfaceLost},
	"GetPhysicalDeviceSurfaceFormats":      {surfaceLost},
	"GetPhysicalDeviceSurfacePresentModes": {surfaceLost},
	"GetPhysicalDeviceSurfaceSupport":      {surfaceLost},
	"GetQueryPoolResults":                  {lost},
	"GetSemaphoreCounterValue":             {lost},
	"MapMemory":                            {vk.ErrorMemoryMapFailed},
	"QueuePresent":                         {lost, surfaceLost, outOfDate},
	"QueueSubmit2":                         {lost},
	"QueueWaitIdle":                        {lost},
	"WaitSemaphores":                       {lost},
}

func TestOtherResultsNameCommands(t *testing.T) {
	for command := range otherResults {
		if _, found := reflect.TypeFor[vk.Table]().FieldByName(command); !found {
			t.Errorf("the binding has no %s", command)
		}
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
	faults := []fault{
		{command: command, site: site, result: vk.ErrorOutOfDeviceMemory, times: lasting},
		{command: command, site: site, result: vk.ErrorOutOfHostMemory, times: once},
	}
	if command == "CreateBuffer" || command == "CreateImage" {
		for _, times := range []int{always, twice}[:rounds(1, 2)] {
			faults = append(faults, fault{command: command, site: strings.Join(lines, " "), result: vk.ErrorOutOfDeviceMemory, times: times})
		}
	}
	for _, r := range otherResults[command] {
		switch r {
		case outOfDate, vk.Timeout, lost:
			faults = append(faults, fault{command: command, site: site, result: r, times: once})
		case surfaceLost:
			faults = append(faults, fault{command: command, site: site, result: r, times: once}, fault{command: command, site: site, result: r, times: lasting})
		default:
			faults = append(faults, fault{command: command, site: site, result: r, times: lasting})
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
	for field, entry := range reflect.ValueOf(Vulkan(t)).Elem().Fields() {
		if !field.IsExported() || field.Type.NumOut() == 0 || field.Type.Out(0) != reflect.TypeFor[vk.Result]() {
			continue
		}
		command := field.Name
		intercept(t, entry, func(k call) []reflect.Value {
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
	met = in.firing
	in.armed = false
	in.firing = nil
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
	case in.isLost && slices.Contains(otherResults[command], lost):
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
			in.tried[f] = true
			in.firing = &f
			in.left = f.times
			in.armed = false
			in.isLost = f.result == lost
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
		f, more = frames.Next()
		if strings.Contains(f.Function, "/scoria/") && !strings.HasSuffix(f.File, "_test.go") && !strings.Contains(f.Function, "/vk.") {
			lines = append(lines, fmt.Sprintf("%s:%d", path.Base(f.File), f.Line))
		}
	}
	return lines
}

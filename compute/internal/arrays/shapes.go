package arrays

import (
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/scoria/scoria/compute/internal/builtin"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// A Task is what has a shape of its own.
type Task int

// The tasks.
const (
	Reducing Task = iota
	Scanning
	Sorting
	Tasks
)

func (t Task) String() string { return [...]string{"reduce", "scan", "sort"}[t] }

// A Shape is the threads of a workgroup, and the items that each holds.
type Shape struct{ Threads, Items int }

// Choices returns the values that are worth trying for each part of a task's shape.
func (t Task) Choices() (threads, items []int) {
	if t == Sorting {
		return []int{8, 32, 64, 128, 256, 512, 1024}, []int{4, 6, 8, 10, 11, 12, 16}
	}
	return []int{64, 128, 256, 512, 1024}, []int{2, 4, 6, 8, 12, 16}
}

// Fits reports that a device can run the task in a shape.
func (t Task) Fits(store *resource.Store, s Shape) bool {
	fewest, most := lanesOf(store)
	threads, items := t.Choices()
	teams, limits := s.Threads/fewest, &store.Limits
	words := teams + 1
	if t == Sorting {
		words += max(teams*digits, s.Threads*s.Items) + digits
	}
	return slices.Contains(threads, s.Threads) && slices.Contains(items, s.Items) && s.Threads >= most &&
		s.Threads <= int(min(limits.MaxComputeWorkGroupInvocations, limits.MaxComputeWorkGroupSize[0])) && 4*words <= int(limits.MaxComputeSharedMemorySize)
}

// usual suits an H100 and an H200, which slow by a third once a sort's workgroup has over 24 KiB.
// A software driver takes too long to compile that.
func (t Task) usual(store *resource.Store) Shape {
	s := [...]Shape{Reducing: {256, 4}, Scanning: {256, 8}, Sorting: {512, 11}}[t]
	if store.DeviceType == vk.PhysicalDeviceTypeCpu {
		s = [...]Shape{Reducing: {64, 8}, Scanning: {64, 8}, Sorting: {128, 8}}[t]
	}
	for s.Threads > 1 && !t.Fits(store, s) {
		s.Threads /= 2
	}
	return s
}

// Contest names the task's winner, which holds until the kernels change.
func (t Task) Contest() string {
	text := t.String()
	names, _ := fs.Glob(source, "*")
	for _, name := range names {
		file, _ := source.ReadFile(name)
		text += string(file)
	}
	return text
}

// Build looks up the task's shape on a device.
func (t Task) Build(store *resource.Store) (*atomic.Pointer[Shape], error) {
	winner := builtin.Winner(store, t.Contest())
	s, inUse := Shape{winner["threads"], winner["items"]}, new(atomic.Pointer[Shape])
	if !t.Fits(store, s) {
		s = t.usual(store)
	}
	inUse.Store(&s)
	return inUse, nil
}

var shapes builtin.Cache[Task, *atomic.Pointer[Shape]]

// Shape returns the one that the task has on a device, which the tuner can change.
func (t Task) Shape(store *resource.Store) *atomic.Pointer[Shape] {
	inUse, _ := shapes.Get(store, t) // Build cannot fail
	return inUse
}

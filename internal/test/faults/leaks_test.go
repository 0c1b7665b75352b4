package faults_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

// A leakCheck tells whether memory and objects end as they were after a warm-up.
type leakCheck struct {
	*testing.T
	objects *objectCounter
}

func newLeakCheck(t *testing.T) leakCheck { return leakCheck{T: t, objects: countObjects(t)} }

type reading struct {
	objects, all map[string]int
	gpu.Stats
	heap, resident int
}

// idleFrames is enough for the engine to let go of all the staging memory that it has no more use for.
const idleFrames = 300

func (g leakCheck) read(app *engine.App) reading {
	g.Helper()
	c, b := Commands(app.Device), Zeros[uint32](g, app.Device, 1)
	for range idleFrames {
		gpu.Clear(c, b)
		Check(g, c.Run())
	}
	Check(g, b.Close())
	var memory runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties pools
	runtime.ReadMemStats(&memory)
	return reading{
		objects:  g.objects.settled(),
		all:      g.objects.all(),
		Stats:    app.Device.Stats(),
		heap:     int(memory.HeapAlloc),
		resident: Resident(),
	}
}

func (r reading) String() string {
	total := 0
	for _, n := range r.all {
		total += n
	}
	return fmt.Sprintf("%d objects, %d bytes used of %d MiB reserved, %d KiB on Go's heap, %d MiB resident",
		total, r.UsedBytes, r.ReservedBytes>>20, r.heap>>10, r.resident>>20)
}

// soak has work do a warm-up, and then n rounds in two halves.
func (g leakCheck) soak(app *engine.App, n int, what string, work func(rounds int)) {
	g.Helper()
	work(max(n/10, 12))
	before := g.read(app)
	work(n / 2)
	middle := g.read(app)
	work(n - n/2)
	after := g.read(app)
	g.Logf("%d %s\nbefore:   %v\nhalf way: %v\nafter:    %v", n, what, before, middle, after)

	wantCounts(g, after.objects, before.objects)
	if after.UsedBytes != before.UsedBytes || after.all[pooledBuffer] > 0 {
		g.Errorf("the device's memory in use has changed, or %d pooled buffers are left", after.all[pooledBuffer])
	}
	// These are bounded, but how far they get is up to the scheduler: a spare block in each of three
	// pools, a batch for each submission that may be running, and the room that Go's slices and maps keep.
	const spareBlocks, mostBatches, heapSlack = 3 * 8 * mebibyte, 80, mebibyte / 2
	if after.ReservedBytes > before.ReservedBytes+spareBlocks || after.all["CommandPool"] > mostBatches || after.heap > before.heap+heapSlack {
		g.Errorf("memory has grown, or the %d command pools are too many", after.all["CommandPool"])
	}
}

func fill(c *gpu.Commands, m gpu.Image) {
	render.Begin(c, m, render.PassConfig{Clear: mgl32.Vec4{0, 1, 0, 1}}).End()
}

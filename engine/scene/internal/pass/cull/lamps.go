package cull

import (
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/gpu"
)

// spareForLamps is the entries that the list has for lamps whose ranges overlap.
const spareForLamps = 1 << 18

// A lampCuller remembers what each lamp's shadow map shows.
type lampCuller struct {
	sign, schedule, objects, clusters *compute.Kernel[lampInputs]

	states buffer.Growing[LampState]
	drawn  buffer.Growing[drawnMap]
	// lights is how many the last frame had.
	lights int
}

func newLampCuller(b *frame.Builder) lampCuller {
	return lampCuller{
		sign:     frame.NewKernel(b, signLamps),
		schedule: frame.NewKernel(b, scheduleLamps),
		objects:  frame.NewKernel(b, cullObjectsForLamps),
		clusters: frame.NewKernel(b, cullClustersForLamps),
	}
}

// lampShares keeps one thread from going through all the lamps on a floor, while a GPU has threads to spare.
func lampShares(f *frame.Frame, lamps int) int32 {
	const spareThreads = 1 << 15
	most := min(spareThreads/max(f.World.ObjectCount(), 1), lamps)
	return 1 << bits.Len(uint(most/2))
}

// lampPeriod is the frames between one coarse map's turns. A few lamps cost too little to be worth the lag.
func lampPeriod(f *frame.Frame, lamps int) uint32 {
	const fewLamps, period = 32, 4
	if f.Settings.LampsTakeTurns && lamps > fewLamps {
		return period
	}
	return 1
}

// CullLamps lists, in one go, what is to be drawn in every face of the maps in which something has moved, or of all of them.
func (p *Pass) CullLamps(f *frame.Frame, l *lights.Lights, all bool) (Lists, gpu.Buffer[LampState]) {
	f.Commands.BeginGroup("cull")
	defer f.Commands.EndGroup()
	c, own := f.Commands, &p.lamps
	own.states.Reserve(f.Recorder, l.Count+1)
	own.drawn.Reserve(f.Recorder, l.Count)
	gpu.Clear(c, own.states.Buffer)
	if all {
		own.lights = 0
	}
	if l.Count > own.lights && !f.Failed() { // what these once had may have been drawn over
		gpu.Clear(c, own.drawn.Buffer.Slice(own.lights, l.Count))
	}
	own.lights = l.Count
	in := lampInputs{
		cullInputs:  *p.begin(f),
		lights:      l.Lights,
		lightCount:  uint32(l.Count),
		grid:        l.Grid,
		shares:      lampShares(f, l.Count),
		states:      own.states.Buffer,
		drawn:       own.drawn.Buffer,
		frameNumber: f.Number,
		period:      lampPeriod(f, l.Shadowed),
	}
	own.sign.Dispatch2D(c, f.World.ObjectCount(), int(in.shares), in)
	own.schedule.Dispatch(c, l.Count, in)
	own.objects.Dispatch2D(c, f.World.ObjectCount(), int(in.shares), in)
	own.clusters.DispatchIndirect(c, f.Groups(p.queues, firstPhase), in)
	return p.list(f, listKind{threadsPerTriangle: 1, firstFace: in.capacity}), in.states
}

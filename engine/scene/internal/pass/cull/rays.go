package cull

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
)

type rayCuller struct {
	objects, count, admit, keep *compute.Kernel[rayInputs]
	census                      gpu.Buffer[census]
}

func newRayCuller(b *frame.Builder) rayCuller {
	return rayCuller{
		objects: frame.NewKernel(b, cullObjectsForRays),
		count:   frame.NewKernel(b, countClasses),
		admit:   frame.NewKernel(b, admitClasses),
		keep:    frame.NewKernel(b, keepClasses),
		census:  frame.NewBuffer[census](b, "sizes of triangles", 1),
	}
}

// CullForRays lists at most so many triangles for rays to be traced against. They are in the lists' KernelRanges.
func (p *Pass) CullForRays(f *frame.Frame, l *lights.Lights, maxTriangles int) Lists {
	c, own := f.Commands, &p.rays
	in := rayInputs{cullInputs: *p.begin(f), lights: l.Lights, grid: l.Grid, census: own.census, maxTriangles: uint32(maxTriangles)}
	// That is well under the distance by which a surface is lifted when it looks for probes.
	in.view.accuracy = accuracy{from: f.View.Camera.Position, size: 0.04, slope: 0.01 * f.Constants.Eye[3]}
	runs := f.Groups(p.queues, firstPhase)
	gpu.Clear(c, own.census)
	own.objects.Dispatch(c, f.World.ObjectCount(), in)
	own.count.DispatchIndirect(c, runs, in)
	own.admit.Dispatch(c, 1, in)
	own.keep.DispatchIndirect(c, runs, in)
	return p.list(f, listKind{threadsPerTriangle: shading.CaptureLanes})
}

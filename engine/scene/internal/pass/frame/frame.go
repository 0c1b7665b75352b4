// Package frame has what every pass of the renderer takes: the frame in progress, and the means to make and keep resources.
package frame

import (
	"slices"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A Frame is one picture of a world, being recorded.
type Frame struct {
	buffer.Recorder
	World     *world.World
	View      View
	Settings  Settings
	Constants shading.FrameConstants
	// Output is the caller's image. Targets are smaller, if the resolution is under 1.
	Output  gpu.Image
	Targets *Targets
	// Depth has that of the opaque picture, once that is drawn, in whichever format was at hand.
	Depth gpu.Image
	// LostUploads is set if the last frame's list never ran, so the device may lack what that uploaded.
	LostUploads bool
	// Live is set in a running game. Otherwise a frame waits for background work, so that runs repeat.
	Live bool
	// Number counts the renderer's frames.
	Number uint32
	// Forgets is set if what earlier frames left on the device is of no use: their uploads were lost, or they were of another world.
	Forgets bool
	// IsCut is also set if the view is new, or its camera has jumped.
	IsCut bool
}

// Settings are a lit.Config with its preset applied, and the methods chosen for the device.
type Settings struct {
	lit.Config
	// VisibilityBuffer has kernels shade the opaque surfaces. Otherwise fragment shaders do, as they are drawn.
	VisibilityBuffer bool
	// DepthPrepass draws their depths first, so that fragment shaders pass over what is hidden.
	DepthPrepass bool
	// KernelEdge is the length in pixels up to which a kernel rasterises triangles. At zero the hardware does all.
	KernelEdge float32
	// Bounces is set if there are light probes, and ScreenSpace if there are also contact occlusion and reflections.
	Bounces, ScreenSpace bool
	Probes               ProbeSettings
	// LampsTakeTurns lets the coarsest of many lamps' shadow maps be a few frames old.
	LampsTakeTurns bool
}

// AnyEdge is the KernelEdge at which the hardware draws only what the kernel cannot.
const AnyEdge = 1 << 30

// ProbeSettings say how fine the bounced light is, and how much work a frame spends on it.
type ProbeSettings struct {
	// Spacing is the least between probes, in metres. Farther off, there are at least Across of them in half the picture's height.
	Spacing, Across float32
	// Cutoff is as in shading.Probes.
	Cutoff float32
	// Slots is the most probes, and Updates how many are traced again in a frame.
	Slots, Updates int
	// Triangles is the most that rays are traced against. They are gathered again after Period frames.
	Triangles int
	Period    uint32
}

// Views is what one list of clusters is drawn for.
type Views uint8

// SunViews stands for all its cascades, and LampViews for the faces of all lamps' maps.
const (
	CameraView Views = iota
	SunViews
	LampViews
)

// Projection returns the camera's.
func (f *Frame) Projection() shading.Projection {
	return shading.NewProjection(f.Constants.ViewProjection, f.Constants.Resolution)
}

// NeedsNormals reports that a hook can read them.
func (f *Frame) NeedsNormals() bool {
	hooks := &f.View.Hooks
	return hooks.AfterOpaque != nil || hooks.AfterBlended != nil || hooks.AfterToneMapping != nil
}

// NeedsDepthImage reports that something reads Targets.Depth.
func (f *Frame) NeedsDepthImage() bool {
	return f.NeedsNormals() || slices.ContainsFunc(f.World.Particles, func(p world.Particles) bool { return p.Style == lit.Points })
}

// NeedsDepth reports that something reads that, or the frame's Depth.
func (f *Frame) NeedsDepth() bool {
	return f.NeedsNormals() || f.Settings.ScreenSpace || len(f.World.Particles) > 0
}

// CutDistance is the most metres that a camera moves in a frame without a cut.
const CutDistance = 4

// Stage returns the frame as hooks see it.
func (f *Frame) Stage() lit.Stage {
	return lit.Stage{
		Commands: f.Commands,
		ToClip:   f.Constants.ViewProjection,
		Light:    f.Targets.Light,
		Depth:    f.Targets.Depth,
		Normals:  f.Targets.Normals,
		Picture:  f.Output,
	}
}

// CallHook calls one, unless it is nil or the frame has failed.
func (f *Frame) CallHook(hook func(lit.Stage)) {
	if hook != nil && !f.Failed() {
		hook(f.Stage())
	}
}

// Overlap lets the dispatches up to the returned list's EndOverlap run with no barrier between them.
// They must write apart, or only with atomics.
func (f *Frame) Overlap() *command.List {
	list := (*command.List)(f.Commands)
	list.BeginOverlap()
	return list
}

// CopyToDepth records copying a depth for each pixel, as the bits of a float, to Targets.Depth.
func (f *Frame) CopyToDepth(src gpu.Buffer[uint32]) {
	(*command.List)(f.Commands).CopyBufferToImage(resource.SubresourceOf(f.Targets.Depth), resource.SpanOf(src))
}

// Groups returns the size of a range's dispatch.
func (f *Frame) Groups(ranges gpu.Buffer[shading.Range], i int) gpu.Buffer[compute.Groups] {
	groups, err := gpu.Reinterpret[compute.Groups](ranges.Slice(i, i+1))
	f.Fail(err)
	return groups
}

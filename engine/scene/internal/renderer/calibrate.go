package renderer

import (
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/tuned"
	"github.com/scoria/scoria/render/lit"
)

// A calibration finds the size of triangle up to which a device's kernels rasterise faster than its hardware.
type calibration struct {
	started atomic.Bool
	edge    atomic.Pointer[int]
}

// trialEdges are lengths in pixels. A kernel that is faster at the last is given every size.
var trialEdges = []int{4, 8, 16, 32, 64, longestTrialEdge}

const longestTrialEdge = 256

// calibratedEdge returns the safe one until the device has been measured, which the first call starts in the background.
func calibratedEdge(d *gpu.Device) float32 {
	c := device.Shared[calibration]((*device.Device)(d))
	if !c.started.Swap(true) {
		go c.run(d.Scope())
	}
	switch edge := c.edge.Load(); {
	case edge == nil:
		return safeKernelEdge
	case *edge == longestTrialEdge:
		return frame.AnyEdge
	default:
		return float32(*edge)
	}
}

// run leaves the safe edge if anything fails, since that gives the same picture.
func (c *calibration) run(scope *gpu.Device) {
	defer func() { _ = scope.Close() }() // a scope's cannot fail
	const key = "kernel rasteriser"
	store := (*device.Device)(scope).Store()
	edge, isSaved := tuned.Load(store, key)["edge"]
	if !isSaved || edge != 0 && !slices.Contains(trialEdges, edge) {
		card, err := newTestCard(scope)
		if err == nil {
			edge, err = changeOver(card.time)
		}
		if err != nil {
			return
		}
		tuned.Save(store, key, map[string]int{"edge": edge})
	}
	c.edge.Store(&edge)
}

// changeOver returns the last of trialEdges up to which the kernel is faster, or zero. The two take
// turns and each keeps its best time, since the game's own frames and the GPU's clocks disturb both.
func changeOver(timeFrame func(edge int, byKernel bool) (time.Duration, error)) (last int, _ error) {
	const rounds = 7
	for _, edge := range trialEdges {
		kernel, hardware := time.Hour, time.Hour
		for range rounds {
			byKernel, err1 := timeFrame(edge, true)
			byHardware, err2 := timeFrame(edge, false)
			if err := errors.Join(err1, err2); err != nil {
				return 0, err
			}
			kernel = min(kernel, byKernel)
			hardware = min(hardware, byHardware)
		}
		if kernel >= hardware {
			break
		}
		last = edge
	}
	return last, nil
}

// A testCard draws layers of tiles over a whole picture. A tile is one cluster.
type testCard struct {
	renderer *renderer
	commands *gpu.Commands
	target   gpu.Image
	tile     *lit.Mesh
	material lit.Material
	// world has the tiles for triangles of one edge.
	world *world.World
	edge  int
}

const (
	cardSide   = 512
	cardLayers = 4
	tileCells  = 8
)

func newTestCard(d *gpu.Device) (*testCard, error) {
	card := &testCard{commands: gpu.NewCommands(d, gpu.CommandsConfig{Timed: true}), material: lit.Material{Unlit: true}}
	var errs [3]error
	card.renderer, errs[0] = newRenderer(d, lit.Config{Quality: lit.High}, method{visibilityBuffer: true, kernelEdge: safeKernelEdge})
	card.target, errs[1] = gpu.NewImage(d, gpu.ImageConfig{Name: "calibration", Width: cardSide, Height: cardSide})
	card.tile, errs[2] = lit.NewMesh(d, assets.Plane(1, 1, tileCells))
	return card, errors.Join(errs[:]...)
}

// layTiles takes a metre as a pixel. A triangle's longest edge is its cell's diagonal.
func (card *testCard) layTiles(edge int) error {
	side := tileCells * float32(edge) / math.Sqrt2
	perRow := int(cardSide/side) + 1
	tiles := make([]lit.Instance, cardLayers*perRow*perRow)
	for i := range tiles {
		column, row, layer := i%perRow, i/perRow%perRow, i/(perRow*perRow)
		tiles[i] = lit.NewInstance(mgl32.Vec3{(float32(column)+0.5)*side - cardSide/2, float32(layer), (float32(row)+0.5)*side - cardSide/2})
		tiles[i].Scale = mgl32.Vec3{side, side, side}
	}
	instances, err := gpu.NewBufferFrom(card.renderer.device, tiles, gpu.BufferConfig{Name: "calibration"})
	if err != nil {
		return err
	}
	card.edge = edge
	card.world = world.New(world.LimitsOf(card.renderer.device))
	_, err = card.world.Add(world.Object{
		Node:        card.world.AddNode(world.Node{Scale: mgl32.Vec3{1, 1, 1}, Parent: -1}),
		Mesh:        card.tile,
		Material:    &card.material,
		Appearance:  world.Appearance{Tint: mgl32.Vec4{1, 1, 1, 1}},
		IsInstanced: true,
		Instances:   instances,
	})
	return err
}

// time returns the device's, for one frame.
func (card *testCard) time(edge int, byKernel bool) (total time.Duration, _ error) {
	if edge != card.edge {
		if err := card.layTiles(edge); err != nil {
			return 0, err
		}
	}
	// Both rasterisers' targets are cleared and merged either way, as they are in a scene that has triangles of all sizes.
	card.renderer.quality.method.kernelEdge = frame.MinDistance
	if byKernel {
		card.renderer.quality.method.kernelEdge = frame.AnyEdge / 2
	}
	card.renderer.draw(card.commands, card.world, card.target, frame.View{
		Camera: lit.Camera{Position: mgl32.Vec3{0, cardSide, 0}, Height: cardSide}.LookAt(mgl32.Vec3{}),
		Look:   lit.Look{NoSun: true, NoBounce: true, HideSky: true, NoBloom: true},
	})
	if err := card.commands.Run(); err != nil {
		return 0, err
	}
	for _, pass := range card.commands.Timings(nil) {
		total += pass.Time
	}
	if total == 0 {
		return 0, errors.New("the device has no timestamps")
	}
	return total, nil
}

// Package scene is a tree of nodes that hold meshes, models, lights and particles, with animation, camera
// controls and collision queries. It draws through package lit, and needs no window. docs/scenes.md and docs/queries.md are the manual.
//
// A scene comes from [New], and one goroutine at a time uses it. Changing it returns no errors: the first comes back from
// submitting the next frame that draws it.
package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/engine/scene/internal/walk"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/render/lit"
)

// A Scene is nodes, and how they are seen. Its fields can be changed at any time, also between two renders of one frame.
type Scene struct {
	// Camera and Look start with their defaults filled in, so a zero that is set in one means zero.
	// If one is replaced, the next Update or Render fills that in.
	Camera lit.Camera
	Look   lit.Look
	Hooks  lit.Hooks

	renderer *renderer.Renderer
	world    *renderer.World
	// These two are by the world's index. A generation changes when its node is removed.
	records     []record
	generations []uint32
	free        []int32

	instances []*instance
	// particles has some gaps, whose Particles is nil.
	particles    []*shownParticles
	particleGaps int
	// time is the shaders' clock. Unstepped is the seconds that have been through Update, and that the particles have not yet had.
	time, unstepped float64
	err             error
	solids          solids

	// Scratch space.
	posed      []mgl32.Vec3   // for Bounds
	contacts   []walk.Contact // for Slide
	removing   []Node         // for Remove
	sparePaths [][]walkLevel  // for traverse, whose calls can nest
}

// New returns an empty scene on a clear day.
func New(d *gpu.Device, config lit.Config) (*Scene, error) {
	r, err := renderer.New(d, config)
	if err != nil {
		return nil, err
	}
	s := &Scene{renderer: r, world: &r.World}
	s.fillDefaults()
	s.newNode("", -1)
	return s, nil
}

func (s *Scene) fillDefaults() {
	s.Camera.FillDefaults()
	s.Look.FillDefaults()
}

// Root returns the node above all others.
func (s *Scene) Root() Node { return s.node(0) }

// Update moves animations, particles and the shaders' clock on by some seconds, and takes up models that have been saved.
// A dt that is NaN or infinite counts as zero.
func (s *Scene) Update(dt float32) {
	s.fillDefaults()
	seconds := secondsOrZero(dt)
	s.time = wrapTime(s.time+seconds, lit.TimePeriod)
	s.unstepped += seconds
	for _, in := range s.instances {
		in.refresh()
		in.animate(seconds)
	}
}

func secondsOrZero(seconds float32) float64 {
	if !finite.All(seconds) {
		return 0
	}
	return float64(seconds)
}

// wrapTime brings a time to between zero and a period.
func wrapTime(time, period float64) float64 {
	if time >= 0 && time < period {
		return time
	}
	time = math.Mod(time, period)
	if time < 0 {
		time += period
	}
	return time
}

// Render records drawing the scene to the screen's image or any other. A texture drawn so can be used by the next Render.
func (s *Scene) Render(c *gpu.Commands, target gpu.Image) {
	c.Fail("scene", s.err)
	s.err = nil
	s.fillDefaults()
	s.placeParticles()
	s.renderer.Render(c, target, renderer.View{Camera: s.Camera, Look: s.Look, Time: float32(s.time), ParticleStep: float32(s.unstepped), Hooks: s.Hooks})
	s.unstepped, s.world.Lines = 0, s.world.Lines[:0]
}

func (s *Scene) fail(err error) { s.err = cmp.Or(s.err, err) }

// Close frees the scene's own memory on the device. Models, meshes and textures are their makers' to close.
func (s *Scene) Close() error {
	s.Root().Remove()
	return s.renderer.Close()
}

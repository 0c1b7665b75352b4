// Package scene is a scene graph: a tree of nodes that hold meshes, models, lights and particles, with animation, camera
// controls and collision queries. Package lit describes what it shows. It needs no window. docs/scenes.md, docs/animation.md and docs/queries.md are the manual.
//
// A scene comes from [New], and one goroutine at a time uses it. Changing it returns no errors: the first comes back from
// submitting the next frame that draws it.
package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/character"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/engine/scene/internal/world"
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

	renderer renderer.Renderer
	world    *world.World
	// These two are by the world's index. A generation changes when its node is removed.
	nodes       []nodeData
	generations []uint32
	freeSlots   []int32

	instances []*modelInstance
	// particles has some gaps, whose Particles is nil.
	particles      []*particleNode
	particleGaps   int
	particlesAdded uint64
	// time is the shaders' clock.
	time float64
	// particleStep is the seconds that have been through Update, and that the particles have not yet had.
	particleStep float64
	// err is the first misuse since the last Render.
	err     error
	queries queryTree

	// Scratch space.
	controller  character.Controller // for Character
	obstacles   characterWorld       // likewise
	positions   []mgl32.Vec3         // for Bounds
	contacts    []character.Contact  // for Slide
	subtree     []Node               // for Remove
	spareStacks [][]traversalLevel   // for traverse, whose calls can nest
}

// New returns an empty scene on a clear day.
func New(d *gpu.Device, config lit.Config) (*Scene, error) {
	r, err := renderer.New(d, config)
	if err != nil {
		return nil, err
	}
	return newScene(r, world.LimitsOf(d)), nil
}

func newScene(r renderer.Renderer, limits world.Limits) *Scene {
	s := &Scene{renderer: r, world: world.New(limits)}
	s.fillDefaults()
	s.newNode("", -1)
	return s
}

func (s *Scene) fillDefaults() {
	s.Camera.FillDefaults()
	s.Look.FillDefaults()
}

// Config returns the settings in use: those that were given, and for the rest their preset's. Its Quality is never automatic.
func (s *Scene) Config() lit.Config { return s.renderer.Config() }

// SetConfig changes the quality from the next Render on. After an error it is as it was.
func (s *Scene) SetConfig(config lit.Config) error { return s.renderer.SetConfig(config) }

// Root returns the node above all others.
func (s *Scene) Root() Node { return s.node(0) }

// Update moves animations, particles and the shaders' clock on by some seconds, and applies models that have been saved.
// A dt that is NaN or infinite counts as zero.
func (s *Scene) Update(dt float32) {
	s.fillDefaults()
	seconds := secondsOrZero(dt)
	s.time = wrapTime(s.time+seconds, lit.TimePeriod)
	s.particleStep += seconds
	for _, in := range s.instances {
		in.syncWithModel()
		in.syncWithLibraries()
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
	s.gatherParticles()
	for _, in := range s.instances {
		in.updateUnderlays()
	}
	s.renderer.Render(c, s.world, target, frame.View{
		Camera:       s.Camera,
		Look:         s.Look,
		Hooks:        s.Hooks,
		Time:         float32(s.time),
		ParticleStep: float32(s.particleStep),
	})
	s.particleStep = 0
	s.world.Lines = s.world.Lines[:0]
}

func (s *Scene) fail(err error) { s.err = cmp.Or(s.err, err) }

// Close frees the scene's own memory on the device. Models, meshes and textures are their makers' to close.
func (s *Scene) Close() error {
	s.Root().Remove()
	return s.renderer.Close()
}

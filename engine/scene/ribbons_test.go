package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// shot sends white particles off at a velocity.
func shot(size float32, velocity mgl32.Vec3) *particles.Emitter {
	return &particles.Emitter{
		Shape:     particles.Box,
		Direction: velocity,
		Speed:     particles.Range{velocity.Len()},
		Size:      particles.Range{size},
		Life:      particles.Range{100},
	}
}

func (s *studio) single() *particles.System {
	return Must(particles.New(s.device, particles.Config{Capacity: 1}))(s)
}

func TestATrailIsTheSameAtAnyFrameRate(t *testing.T) {
	byEachBlender(t, func(s *studio) {
		s.Root().AddMesh(s.floor, soot)
		for _, steps := range []int{1, 5, 24} { // the last are more than the ring has segments
			system := s.single()
			node := s.Root().AddParticles(&lit.Particles{System: system, Ribbon: &lit.Ribbon{Duration: 2, Segments: 3}})
			// Its joints fall on the centres of pixels, where a gap or an overlap would show.
			const start = -3 + 4.0/side
			system.Burst(shot(2, mgl32.Vec3{2, 0, 0}), mgl32.Vec3{start, 1, 1}, 1)
			for range steps {
				s.after(3 / float32(steps))
			}
			s.wantPicture("the trail", func(x, z float32) mgl32.Vec3 {
				age, across := (start+6-x)/2, max(1-(z-1)*(z-1), 0)
				if age == 0 { // the very end may go either way
					return s.at(x, z).Vec3()
				}
				if age < 0 || age > 2 {
					return grey(0)
				}
				return grey((1 - age/2) * across * across)
			})
			node.Remove()
		}
	})
}

func TestATrailOutlivesItsParticle(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, soot)
	drawn := &lit.Particles{System: s.single(), Ribbon: &lit.Ribbon{Duration: 4}, Texture: s.texture(1, redTexel, blueTexel)}
	s.Root().AddParticles(drawn)
	e := shot(1, mgl32.Vec3{2, 0, 0})
	e.Life = particles.Range{2.5}
	drawn.System.Burst(e, mgl32.Vec3{-2 + 4.0/side, 1, 0}, 1)
	for range 3 {
		s.after(1)
	}
	s.want("near its head", 1, 0, mgl32.Vec3{1 - 1.5/4, 0, 0})
	s.want("near its tail", -1, 0, mgl32.Vec3{0, 0, 1 - 2.5/4})

	drawn.System.Burst(e, mgl32.Vec3{2 + 4.0/side, 1, 3}, 1)
	s.after(0.5).want("between it and the next in its slot", 2, 1.5, grey(0))
	s.want("the next", 2.5, 3, mgl32.Vec3{1 - 0.25/4, 0, 0})
	s.after(3).want("once it has faded", 1, 0, grey(0))
}

// A faded ribbon is given no work, but must age all the same.
func TestAFadedTrailKeepsAgeing(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, soot)
	drawn := &lit.Particles{System: s.single(), Ribbon: &lit.Ribbon{Duration: 1}}
	s.Root().AddParticles(drawn)
	e := shot(1, mgl32.Vec3{2, 0, 0})
	e.Life = particles.Range{1.5}
	drawn.System.Burst(e, mgl32.Vec3{-1 + 4.0/side, 1, 0}, 1)
	for range 9 {
		s.after(1)
	}
	if !drawn.System.IsEmpty() {
		t.Fatal("the system is not yet known to be empty")
	}
	s.want("once it has faded", 0, 0, grey(0))
	drawn.Ribbon.Duration = 17
	s.render().want("with a longer duration", 0, 0, grey(1-8.5/17))

	drawn.Ribbon.Duration = 1
	s.after(1)
	drawn.System.Burst(e, mgl32.Vec3{-1 + 4.0/side, 1, 2}, 1)
	s.after(1).want("a new one", 0, 2, grey(0.5))
	s.want("the old one", 0, 0, grey(0))
}

func TestASwordLeavesAnArc(t *testing.T) {
	byEachBlender(t, func(s *studio) {
		s.Root().AddMesh(s.floor, soot)
		// The blade runs from 1 to 3 metres along +X of the hilt, and makes a quarter turn in a second.
		hilt := s.Root().Add("hilt").SetPosition(mgl32.Vec3{0, 1, 0})
		system := s.single()
		hilt.AddParticles(&lit.Particles{System: system, Texture: s.texture(1, whiteTexel), Ribbon: &lit.Ribbon{Duration: 1.5, Across: mgl32.Vec3{1, 0, 0}}})
		system.Burst(&particles.Emitter{Size: particles.Range{2}, Life: particles.Range{9}}, mgl32.Vec3{2, 0, 0}, 1)
		s.after(0.1)
		const steps = 10
		for i := range steps {
			hilt.SetRotation(mgl32.QuatRotate(math.Pi/2*float32(i+1)/steps, mgl32.Vec3{0, 1, 0}))
			s.after(1.0 / steps)
		}
		s.wantPicture("the arc", func(x, z float32) mgl32.Vec3 {
			radius := mgl32.Vec2{x, z}.Len()
			if mgl32.Abs(mgl32.Abs(radius-2)-1) < 0.02 { // its edges are chords
				return s.at(x, z).Vec3()
			}
			if x < 0 || z > 0 || radius < 1 || radius > 3 {
				return grey(0)
			}
			age := 1 - float32(math.Atan2(float64(-z), float64(x)))/(math.Pi/2)
			return grey(1 - age/1.5)
		})
	})
}

func TestBadRibbonsFailOnlyTheirFrames(t *testing.T) {
	s := newStudio(t)
	drawn := &lit.Particles{System: s.single()}
	s.Root().AddParticles(drawn)
	for message, ribbon := range map[string]lit.Ribbon{
		"Duration:-1":  {Duration: -1},
		"Duration:NaN": {Duration: float32(math.NaN())},
		"Segments:-1":  {Segments: -1},
		"limit":        {Segments: math.MaxInt},
	} {
		drawn.Ribbon = &ribbon
		WantError(t, s.tryRender(), message)
	}
	drawn.Ribbon = &lit.Ribbon{}
	drawn.System.Burst(shot(1, mgl32.Vec3{1, 0, 0}), mgl32.Vec3{-0.5, 1, 0}, 1)
	s.after(1).want("with no duration", 0, 0, grey(0))
}

func TestTeleportingDrawsNoRibbon(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, soot)
	node := s.Root().AddParticles(&lit.Particles{System: s.single(), Ribbon: &lit.Ribbon{Duration: 4}}).SetPosition(mgl32.Vec3{-3, 1, 0})
	node.AddEmitter(node, shot(1, mgl32.Vec3{1, 0, 0})).Burst(1)
	s.after(0.5)
	node.Teleport(mgl32.Vec3{1, 1, 0})
	s.after(0.5).after(0.5).want("the path of the teleport", 0, 0, grey(0))
	if light := s.at(2.25, 0); light[0] < 0.5 {
		t.Errorf("the ribbon does not go on: %v", light)
	}
}

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/shaders/sl"
)

const waveSpeed, waveSeconds = 8, 1.5

// A shockWave is a ring that spreads over the ground from the king's blow. The hero has to jump it.
type shockWave struct {
	ring scene.Node
	age  float32
}

func (s *shockWave) start(w *world, centre mgl32.Vec3) {
	s.age = 0
	s.ring.SetPosition(centre.Add(up.Mul(0.15)))
	w.effects.kickDust(centre, 3)
	w.audio.play(w.audio.Slam, centre, sound.PlayConfig{Radius: 20})
	w.jolt(0.08)
}

func (s *shockWave) spreading() bool { return s.age < waveSeconds }

// gap is how far it has yet to go to a fighter.
func (s *shockWave) gap(f *fighter) float32 { return f.to(s.ring.Position()).Len() - waveSpeed*s.age }

func (s *shockWave) update(h *hero, dt float32) {
	s.age += dt
	s.ring.SetHidden(!s.spreading())
	if !s.spreading() {
		return
	}
	radius := waveSpeed*s.age + 0.01
	s.ring.SetScale(mgl32.Vec3{radius, 14 * (1.05 - s.age/waveSeconds), radius})
	// The margin covers the way that it has come in this frame.
	if h.moved.OnFloor && sl.Abs(s.gap(&h.fighter)) < 0.15+waveSpeed*dt {
		h.hurt(unit(h.to(s.ring.Position())).Mul(-9))
	}
}

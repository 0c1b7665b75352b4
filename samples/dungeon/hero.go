package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	heroHealth = 5
	jumpSpeed  = 7.8
	heroReach  = 1.9
	// grace is the seconds by which a press may be early, or a jump late at a ledge.
	grace = 0.15
	// immunity is the seconds after a wound in which the hero takes no other.
	immunity = 1
	// The next attack of the combo can start at this share of the last.
	comboShare = 0.62
	// The trail is left from this share of an attack, for as long again.
	trailShare = 0.26
)

type attack struct {
	move          move
	seconds, push float32
	damage        int
}

var combo = [...]attack{
	{move: slash, seconds: 0.55, push: 5, damage: 1},
	{move: backhand, seconds: 0.55, push: 5, damage: 1},
	{move: chop, seconds: 0.7, push: 12, damage: 2},
}

// An intent is what the player asks for in a frame. Its walk is in the world, and no longer than 1.
type intent struct {
	walk         mgl32.Vec3
	jump, attack bool
}

type hero struct {
	fighter
	trail *particles.System
	// comboStep is the place in the combo of the last attack.
	comboStep int
	// These are the seconds for which each still counts.
	jumpAsked, attackAsked, wasOnFloor float32
}

func newHero(w *world, r *rig, sword *scene.Model) (*hero, error) {
	f, err := newFighter(w, r, 1)
	if err != nil {
		return nil, err
	}
	hand, err := f.model.Find(r.rightHand)
	if err != nil {
		return nil, err
	}
	emptyHand(hand)
	if left, err := f.model.Find(r.leftHand); err == nil && r.leftHand != "" {
		emptyHand(left)
	}
	blade := hand.AddModel(sword).SetScale(sl.Splat[mgl32.Vec3](1 / mgl32.ExtractMaxScale(hand.Matrix())))
	// The blade glows, which keeps the hero from getting lost in the dark.
	blade.AddLight(&lit.Light{Color: mgl32.Vec3{0.5, 0.8, 1}, Intensity: 0.6, Range: 4, NoShadow: true}).SetPosition(up.Mul(0.8))
	h := &hero{fighter: f}
	h.trail, err = addTrail(w.device, blade)
	return h, err
}

// emptyHand is for a character from a file, which may come with all of its weapons.
func emptyHand(hand scene.Node) {
	for held := range hand.Children() {
		held.SetHidden(true)
	}
}

func (h *hero) update(in intent, dt float32) error {
	if !h.alive() {
		return h.move(mgl32.Vec3{}, 6, dt)
	}
	h.jumpAsked = countDown(h.jumpAsked, in.jump, dt)
	h.attackAsked = countDown(h.attackAsked, in.attack, dt/2) // twice as long, so that a combo is easy
	h.wasOnFloor = countDown(h.wasOnFloor, h.moved.OnFloor, dt)
	if h.jumpAsked > 0 && h.wasOnFloor > 0 {
		h.jumpAsked, h.wasOnFloor = 0, 0
		h.velocity[1] = jumpSpeed
		h.world.effects.kickDust(h.position(), 1)
		h.world.audio.play(h.world.audio.Swing, h.position(), sound.PlayConfig{Pitch: 0.6})
	}
	if h.attackAsked > 0 && h.progress() > comboShare {
		h.attackAsked = 0
		h.startAttack()
	}

	facing, speed := in.walk, float32(runSpeed)
	if target := h.world.nearestEnemy(); target != nil && h.attacking() {
		if to := h.to(target.position()); to.Len() < 2*heroReach {
			facing, speed = to, 0.6*runSpeed // aim assist
		}
	}
	h.turn(facing, 16, dt)
	return h.move(in.walk.Mul(speed), 11, dt)
}

// countDown starts again from the grace when something happens.
func countDown(left float32, happens bool, dt float32) float32 {
	if happens {
		return grace
	}
	return left - dt
}

func (h *hero) startAttack() {
	h.comboStep = (h.comboStep + 1) % len(combo)
	if !h.attacking() {
		h.comboStep = 0
	}
	h.act(combo[h.comboStep].move, combo[h.comboStep].seconds)
}

// handleEvents acts on those of the animation.
func (h *hero) handleEvents() {
	w, blow := h.world, combo[h.comboStep]
	if h.stepped() {
		w.audio.play(w.audio.Step, h.position(), sound.PlayConfig{})
	}
	if h.attackPassed(trailShare) {
		leaveTrail(h.trail, 1.2*trailShare*blow.seconds)
		w.audio.play(w.audio.Swing, h.position(), sound.PlayConfig{})
	}
	if !h.attackPassed(strikeShare) {
		return
	}
	for _, e := range w.enemies {
		if h.reaches(&e.fighter, heroReach) {
			e.hurt(blow.damage, unit(h.to(e.position())).Mul(blow.push))
			w.jolt(0.05 * float32(blow.damage))
		}
	}
}

// hurt takes one point of health.
func (h *hero) hurt(push mgl32.Vec3) {
	if !h.alive() || h.sinceHurt < immunity {
		return
	}
	h.act(flinch, 0.35)
	h.wound(1, push)
	h.world.wounds++
	h.world.jolt(0.12)
	h.world.audio.play(h.world.audio.Hurt, h.position(), sound.PlayConfig{})
}

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A kind of enemy. One that slams sends out a shock wave with each blow, and does not flinch.
type kind struct {
	size, speed, reach, attackSeconds float32
	health                            int
	slams                             bool
}

var (
	skeleton = kind{size: 1, speed: 3.3, reach: 1.6, attackSeconds: 1.25, health: 4}
	king     = kind{size: 1.8, speed: 3, reach: 2.6, attackSeconds: 2.4, health: 26, slams: true}
)

// An enemy takes this long to appear, and to vanish.
const dissolveSeconds = 1.1

// blink is a presence that is gone in two frames.
const blink = 0.025

var angryEyes = mgl32.Vec3{40, 2, 0}

type enemy struct {
	fighter
	kind kind
	// eyes is this one's own copy of the material, so they flare when it alone attacks.
	eyes *lit.Material
	// presence runs from 0, when it has dissolved, to 1.
	presence float32
}

func newEnemy(w *world, r *rig, k kind) (*enemy, error) {
	f, err := newFighter(w, r, k.size)
	if err != nil {
		return nil, err
	}
	// It shows for a blink, so that its shaders are compiled at the start and not in the first fight.
	e := &enemy{fighter: f, kind: k, presence: blink}
	e.eyes, err = e.model.Material("glow")
	return e, err
}

// summon has it appear, facing the hero.
func (e *enemy) summon(position mgl32.Vec3) {
	e.spawn(position, headingOf(e.world.hero.position().Sub(position)), e.kind.health)
	e.presence = 0
	e.fade(0)
	e.world.effects.releaseSoul(e.chest(), e.size)
	e.world.audio.play(e.world.audio.Crumble, position, sound.PlayConfig{Pitch: 0.6})
}

// dismiss has it vanish in a blink.
func (e *enemy) dismiss() {
	e.health = 0
	e.sinceHurt = flashSeconds
	e.presence = min(e.presence, blink)
	e.proxy.SetLayers(scenery)
}

func (e *enemy) update(dt float32) error {
	if e.node.Hidden() {
		return nil
	}
	e.fade(dt)
	if e.alive() && inLava(e.position()) {
		e.hurt(e.health, up)
	}
	var wanted mgl32.Vec3
	if e.alive() && e.presence == 1 && e.world.hero.alive() {
		wanted = e.hunt(dt)
	}
	windingUp := e.attacking() && e.progress() < strikeShare
	e.eyes.Emission = mgl32.Vec3{}
	if windingUp {
		e.eyes.Emission = angryEyes.Mul(e.progress() / strikeShare)
	}
	return e.move(wanted, 7, dt)
}

// hunt closes on the hero, and attacks. It returns the velocity that it wants.
func (e *enemy) hunt(dt float32) mgl32.Vec3 {
	to := e.to(e.world.hero.position())
	switch progress := e.progress(); {
	case e.attacking() && progress < 0.7*strikeShare:
		e.turn(to, 6, dt)
	case progress < 1: // it is committed, so the hero can step aside
	case to.Len() < 1.15*e.kind.reach || e.kind.slams && e.world.wave.age > 4.5:
		e.act(chop, e.kind.attackSeconds)
	default:
		e.turn(to, 7, dt)
		return e.avoidWalls(unit(to)).Mul(e.kind.speed)
	}
	return mgl32.Vec3{}
}

// fade has it appear while it lives, and vanish once it is dead. Only then does it need the dissolving shader.
func (e *enemy) fade(dt float32) {
	if e.alive() && e.presence == 1 || !e.alive() && e.sinceHurt < flashSeconds {
		return
	}
	step := dt / dissolveSeconds
	if !e.alive() {
		step = -step
	}
	e.presence = sl.Clamp(e.presence+step, 0, 1)
	e.model.SetMaterial(e.world.effects.dissolving).SetValues(mgl32.Vec4{e.presence})
	switch {
	case e.alive() && e.presence == 1:
		e.model.RestoreMaterials()
	case !e.alive() && e.presence == 0:
		e.node.SetHidden(true) // until it is next summoned
	}
}

// handleEvents acts on those of the animation.
func (e *enemy) handleEvents() {
	if !e.attackPassed(strikeShare) {
		return
	}
	w := e.world
	w.audio.play(w.audio.Swing, e.position(), sound.PlayConfig{Pitch: 0.8 / e.size})
	if e.reaches(&w.hero.fighter, e.kind.reach) {
		w.hero.hurt(e.forward().Mul(9))
	}
	if e.kind.slams {
		w.wave.start(w, e.position().Add(e.forward().Mul(0.7*e.kind.reach)))
	}
}

func (e *enemy) hurt(damage int, push mgl32.Vec3) {
	w := e.world
	if !e.kind.slams {
		e.act(flinch, 0.45)
	}
	e.wound(damage, push)
	w.audio.play(w.audio.Hit, e.position(), sound.PlayConfig{})
	if !e.alive() {
		w.effects.releaseSoul(e.chest(), e.size)
		w.audio.play(w.audio.Crumble, e.position(), sound.PlayConfig{})
	}
}

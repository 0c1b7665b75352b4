package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	// hover is the height of all that moves.
	hover        = 0.75
	playerRadius = 0.6
	playerSpeed  = 9
	fullHealth   = 100
	reloadTime   = 0.12
)

// A body moves in steps, and its node follows it smoothly.
type body struct {
	engine.Smooth[mgl32.Vec3]
	velocity mgl32.Vec3
	node     scene.Node
}

// A match is one life. It changes only in steps, so the same input gives the same score.
type match struct {
	*level
	root   scene.Node
	random sl.Rand

	player             body
	facing             engine.Smooth[mgl32.Vec3]
	turret             scene.Node
	health, score      int
	reloading, hurtFor float32

	enemies []*enemy
	shots   []*shot
	prizes  []prize
	// The wave has some enemies still to come, the next after a wait. It began waveAge ago.
	wave, toCome  int
	wait, waveAge float32
}

func newMatch(l *level) *match {
	m := &match{level: l, root: l.scene.Root().Add("match").SetLayers(movers), random: sl.NewRand(0, 7), health: fullHealth}
	m.player.Now, m.facing.Now = mgl32.Vec3{0, hover, 0}, mgl32.Vec3{0, 0, -1}
	m.player.node, m.turret = l.addShip(m.root)
	return m
}

func (m *match) step(step *engine.Step, o orders) {
	if m.health > 0 {
		m.steer(step, o)
		m.sendWaves(step.Dt)
	}
	for _, e := range m.enemies {
		m.moveEnemy(step, e)
	}
	m.enemies = slices.DeleteFunc(m.enemies, func(e *enemy) bool { return !e.node.Exists() })
	m.shots = slices.DeleteFunc(m.shots, func(s *shot) bool { return !m.moveShot(step, s) })
	for i := range m.prizes {
		m.prizes[i].age += step.Dt
	}
	m.prizes = slices.DeleteFunc(m.prizes, func(p prize) bool { return p.age > prizeLife })
	m.hurtFor, m.waveAge = max(m.hurtFor-step.Dt, 0), m.waveAge+step.Dt
}

// glide eases a body towards a velocity, and slides it along the walls.
func (m *match) glide(step *engine.Step, b *body, radius float32, wanted mgl32.Vec3, agility float32) {
	b.velocity = sl.Mix(b.velocity, wanted, agility*step.Dt)
	end, _ := m.scene.Slide(b.Now, radius, b.velocity.Mul(step.Dt), ^walls)
	end[1] = hover
	b.Set(step, end)
}

func (m *match) steer(step *engine.Step, o orders) {
	m.glide(step, &m.player, playerRadius, o.move.Mul(playerSpeed), 9)
	aim := unit(o.aim)
	if m.reloading -= step.Dt; aim.Len() == 0 {
		m.facing.Set(step, unit(m.facing.Now.Add(o.move.Mul(10*step.Dt))))
		return
	}
	if m.facing.Set(step, aim); m.reloading <= 0 {
		m.reloading = reloadTime
		m.fire(m.player.Now, aim, true)
	}
}

func (m *match) hurt(damage int) {
	if m.health <= 0 {
		return
	}
	m.health, m.hurtFor = max(m.health-damage, 0), 0.4
	if m.sounds.play(hurtSound); m.health == 0 {
		m.explode(m.player.Now, playerColor, 3)
		m.player.node.SetHidden(true)
		m.sounds.play(endSound)
	}
}

// sendWaves starts the next when the floor is clear. Enemies come in at the edge, away from the player.
func (m *match) sendWaves(dt float32) {
	if m.toCome == 0 && len(m.enemies) == 0 {
		m.wave++
		m.toCome, m.wait, m.waveAge, m.health = 4+3*m.wave, 1.5, 0, min(m.health+15, fullHealth)
		m.sounds.play(waveSound)
	}
	if m.wait -= dt; m.toCome == 0 || m.wait > 0 {
		return
	}
	gate := onGround(sl.Rotate(mgl32.Vec2{arenaRadius - 2.5, 0}, m.random.Between(0, 2*math.Pi)))
	if gate.Dot(m.player.Now) > 4*arenaRadius {
		gate = gate.Mul(-1)
	}
	m.addEnemy(&kinds[m.random.Uint32()%uint32(min(2*m.wave, 6))/2], gate.Add(mgl32.Vec3{0, hover, 0}))
	m.toCome, m.wait = m.toCome-1, 1.6/float32(2+m.wave)
}

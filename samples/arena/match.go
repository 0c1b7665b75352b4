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
	// hoverHeight is the height at which everything moves.
	hoverHeight  = 0.75
	playerRadius = 0.6
	playerSpeed  = 9
	fullHealth   = 100
	reloadTime   = 0.12
)

// A body moves in fixed steps, and its node is interpolated between them.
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

	player            body
	facing            engine.Smooth[mgl32.Vec3]
	turret            scene.Node
	health, score     int
	cooldown, hurtFor float32

	enemies []*enemy
	shots   []*shot
	popups  []scorePopup
	// The current wave began waveAge ago. It has toSpawn more enemies, the next after spawnDelay.
	wave, toSpawn       int
	spawnDelay, waveAge float32
}

func newMatch(l *level) *match {
	m := &match{level: l, root: l.scene.Root().Add("match").SetLayers(movers), random: sl.NewRand(0, 7), health: fullHealth}
	m.player.Now = mgl32.Vec3{0, hoverHeight, 0}
	m.facing.Now = mgl32.Vec3{0, 0, -1}
	m.player.node, m.turret = l.addShip(m.root)
	return m
}

func (m *match) step(step *engine.Step, input controls) {
	if m.health > 0 {
		m.steer(step, input)
		m.spawnWaves(step.Dt)
	}
	for _, e := range m.enemies {
		m.moveEnemy(step, e)
	}
	m.enemies = slices.DeleteFunc(m.enemies, func(e *enemy) bool { return !e.node.Exists() })
	m.shots = slices.DeleteFunc(m.shots, func(s *shot) bool { return !m.moveShot(step, s) })
	for i := range m.popups {
		m.popups[i].age += step.Dt
	}
	m.popups = slices.DeleteFunc(m.popups, func(p scorePopup) bool { return p.age > popupLife })
	m.hurtFor = max(m.hurtFor-step.Dt, 0)
	m.waveAge += step.Dt
}

// glide eases a body towards a velocity, and slides it along the walls.
func (m *match) glide(step *engine.Step, b *body, radius float32, desired mgl32.Vec3, agility float32) {
	b.velocity = sl.Mix(b.velocity, desired, agility*step.Dt)
	end, _ := m.scene.Slide(b.Now, radius, b.velocity.Mul(step.Dt), ^walls)
	end[1] = hoverHeight
	b.Set(step, end)
}

func (m *match) steer(step *engine.Step, input controls) {
	m.glide(step, &m.player, playerRadius, input.move.Mul(playerSpeed), 9)
	aim := groundDirection(input.aim)
	m.cooldown -= step.Dt
	if aim.Len() == 0 {
		m.facing.Set(step, groundDirection(m.facing.Now.Add(input.move.Mul(10*step.Dt))))
		return
	}
	m.facing.Set(step, aim)
	if m.cooldown <= 0 {
		m.cooldown = reloadTime
		m.fire(m.player.Now, aim, true)
	}
}

func (m *match) hurt(damage int) {
	if m.health <= 0 {
		return
	}
	m.health = max(m.health-damage, 0)
	m.hurtFor = 0.4
	m.sounds.play(m.sounds.hurt)
	if m.health == 0 {
		m.explode(m.player.Now, playerColor, 3)
		m.player.node.SetHidden(true)
		m.sounds.play(m.sounds.end)
	}
}

// spawnWaves starts the next wave when the floor is clear. Enemies come in at the edge, away from the player.
func (m *match) spawnWaves(dt float32) {
	if m.toSpawn == 0 && len(m.enemies) == 0 {
		m.wave++
		m.toSpawn = 4 + 3*m.wave
		m.spawnDelay = 1.5
		m.waveAge = 0
		m.health = min(m.health+15, fullHealth)
		m.sounds.play(m.sounds.wave)
	}
	m.spawnDelay -= dt
	if m.toSpawn == 0 || m.spawnDelay > 0 {
		return
	}
	spawnPoint := onGround(sl.Rotate(mgl32.Vec2{arenaRadius - 2.5, 0}, m.random.Between(0, 2*math.Pi)))
	if spawnPoint.Dot(m.player.Now) > 4*arenaRadius {
		spawnPoint = spawnPoint.Mul(-1)
	}
	// Each of the first three waves brings a new kind.
	choice := m.random.Uint32() % uint32(min(2*m.wave, 6)) / 2
	m.addEnemy(&enemyKinds[choice], spawnPoint.Add(mgl32.Vec3{0, hoverHeight, 0}))
	m.toSpawn--
	m.spawnDelay = 1.6 / float32(2+m.wave)
}

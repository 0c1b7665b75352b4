package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/shaders/sl"
)

// A kind of enemy rams the player, or with a reach keeps that far off and shoots.
type kind struct {
	color                mgl32.Vec3
	radius, speed, reach float32
	armour, worth        int
}

var kinds = [...]kind{
	{color: mgl32.Vec3{1, 0.07, 0.04}, radius: 0.55, speed: 4.8, armour: 2, worth: 10},
	{color: mgl32.Vec3{0.75, 0.08, 1}, radius: 0.6, speed: 3.5, reach: 10, armour: 3, worth: 25},
	{color: mgl32.Vec3{1, 0.42, 0.02}, radius: 1, speed: 2.8, armour: 10, worth: 60},
}

type enemy struct {
	body
	*kind
	hits           int
	age, reloading float32
}

// arrivalTime is how long a new enemy takes to grow, during which it stays put.
const arrivalTime = 0.6

func (m *match) addEnemy(k *kind, at mgl32.Vec3) {
	e := &enemy{kind: k, reloading: 1.5}
	e.Now, e.node = at, m.addDrone(m.root, k)
	m.enemies = append(m.enemies, e)
	m.spray(at, mgl32.Vec3{0, 1, 0}, k.color, 40)
}

func (m *match) moveEnemy(step *engine.Step, e *enemy) {
	toPlayer := m.player.Now.Sub(e.Now)
	rams := m.health > 0 && toPlayer.Len() < e.radius+playerRadius
	if rams {
		m.hurt(10 + 2*e.armour)
	}
	if rams || e.hits >= e.armour {
		m.explode(e.Now, e.color, e.radius/0.55)
		e.node.Remove()
		return
	}
	if e.age += step.Dt; e.age < arrivalTime {
		return
	}
	wanted := unit(toPlayer)
	_, blocked := m.scene.Sweep(e.Now, 0.3, wanted.Mul(min(toPlayer.Len(), 3)), ^walls)
	if inReach := toPlayer.Len() < e.reach; blocked || inReach {
		wanted = mgl32.Vec3{-wanted[2], 0, wanted[0]} // around the pillar, or the player
		if e.reloading -= step.Dt; inReach && e.reloading < 0 && m.health > 0 {
			e.reloading = 1.8
			m.fire(e.Now, unit(toPlayer), false)
		}
	}
	for _, other := range m.enemies {
		if other != e {
			away := e.Now.Sub(other.Now)
			wanted = wanted.Add(unit(away).Mul(2 * sl.Clamp(e.radius+other.radius+0.4-away.Len(), 0, 1)))
		}
	}
	m.glide(step, &e.body, e.radius, wanted.Mul(e.speed*(1+0.04*float32(m.wave))), 3)
}

type shot struct {
	body
	players bool
}

const shotRadius = 0.15

func (m *match) fire(from, direction mgl32.Vec3, players bool) {
	s, speed, glow, sound := &shot{players: players}, float32(10), m.enemyShot, enemyShotSound
	if players {
		speed, glow, sound = 32, m.playerShot, shotSound
	}
	s.Now, s.velocity = from, direction.Mul(speed)
	s.node = m.root.AddMesh(m.ball, glow).SetScale(mgl32.Vec3{shotRadius, shotRadius, 0.1 + speed/60}).LookAt(direction)
	m.shots = append(m.shots, s)
	m.sounds.play(sound)
}

// moveShot reports whether it flies on.
func (m *match) moveShot(step *engine.Step, s *shot) bool {
	motion := s.velocity.Mul(step.Dt)
	if hit, found := m.scene.Sweep(s.Now, shotRadius, motion, ^walls); found {
		m.spray(hit.Point, hit.Normal, mgl32.Vec3{1, 0.6, 0.25}, 12)
	} else if s.Set(step, s.Now.Add(motion)); !m.strike(s) && s.Now.Len() < 2*arenaRadius {
		return true
	}
	s.node.Remove()
	return false
}

// strike reports whether a shot has met its mark.
func (m *match) strike(s *shot) bool {
	if !s.players {
		hits := m.health > 0 && s.Now.Sub(m.player.Now).Len() < playerRadius+shotRadius
		if hits {
			m.spray(s.Now, s.velocity, playerColor, 25)
			m.hurt(8)
		}
		return hits
	}
	for _, e := range m.enemies {
		if e.hits >= e.armour || s.Now.Sub(e.Now).Len() > e.radius+2*shotRadius {
			continue
		}
		e.hits, e.velocity = e.hits+1, e.velocity.Add(s.velocity.Mul(0.2/float32(e.armour)))
		if m.spray(s.Now, s.velocity.Mul(-1), e.color, 14); e.hits == e.armour && m.health > 0 {
			m.score, m.prizes = m.score+e.worth, append(m.prizes, prize{at: e.Now, worth: e.worth})
		}
		return true
	}
	return false
}

// A prize is the points that rise from where an enemy was.
type prize struct {
	at    mgl32.Vec3
	worth int
	age   float32
}

const prizeLife = 0.9

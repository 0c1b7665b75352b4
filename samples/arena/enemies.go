package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/shaders/sl"
)

// An enemyKind describes a type of enemy. One with a range stays that far off and shoots, and the others ram the player.
type enemyKind struct {
	color                    mgl32.Vec3
	radius, speed, fireRange float32
	armour, points           int
}

var enemyKinds = [...]enemyKind{
	{color: mgl32.Vec3{1, 0.07, 0.04}, radius: 0.55, speed: 4.8, armour: 2, points: 10},
	{color: mgl32.Vec3{0.75, 0.08, 1}, radius: 0.6, speed: 3.5, fireRange: 10, armour: 3, points: 25},
	{color: mgl32.Vec3{1, 0.42, 0.02}, radius: 1, speed: 2.8, armour: 10, points: 60},
}

type enemy struct {
	body
	*enemyKind
	hits          int
	age, cooldown float32
}

// spawnTime is how long a new enemy takes to grow, during which it stays put.
const spawnTime = 0.6

func (m *match) addEnemy(k *enemyKind, at mgl32.Vec3) {
	e := &enemy{enemyKind: k, cooldown: 1.5}
	e.Now = at
	e.node = m.addDrone(m.root, k)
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
	e.age += step.Dt
	if e.age < spawnTime {
		return
	}
	desired := groundDirection(toPlayer)
	_, blocked := m.scene.Sweep(e.Now, 0.3, desired.Mul(min(toPlayer.Len(), 3)), ^walls)
	inRange := toPlayer.Len() < e.fireRange
	if blocked || inRange {
		desired = mgl32.Vec3{-desired[2], 0, desired[0]} // around the pillar, or the player
		e.cooldown -= step.Dt
		if inRange && e.cooldown < 0 && m.health > 0 {
			e.cooldown = 1.8
			m.fire(e.Now, groundDirection(toPlayer), false)
		}
	}
	// Keep clear of other enemies.
	for _, other := range m.enemies {
		if other != e {
			away := e.Now.Sub(other.Now)
			overlap := sl.Clamp(e.radius+other.radius+0.4-away.Len(), 0, 1)
			desired = desired.Add(groundDirection(away).Mul(2 * overlap))
		}
	}
	speed := e.speed * (1 + 0.04*float32(m.wave))
	m.glide(step, &e.body, e.radius, desired.Mul(speed), 3)
}

type shot struct {
	body
	fromPlayer bool
}

const shotRadius = 0.15

func (m *match) fire(from, direction mgl32.Vec3, fromPlayer bool) {
	s := &shot{fromPlayer: fromPlayer}
	speed := float32(10)
	glow := m.enemyShot
	clip := m.sounds.enemyShot
	if fromPlayer {
		speed = 32
		glow = m.playerShot
		clip = m.sounds.shot
	}
	s.Now = from
	s.velocity = direction.Mul(speed)
	s.node = m.root.AddMesh(m.sphere, glow)
	s.node.SetScale(mgl32.Vec3{shotRadius, shotRadius, 0.1 + speed/60}).LookAt(direction)
	m.shots = append(m.shots, s)
	m.sounds.playAt(clip, from)
}

// moveShot reports whether the shot is still in flight.
func (m *match) moveShot(step *engine.Step, s *shot) bool {
	motion := s.velocity.Mul(step.Dt)
	if hit, found := m.scene.Sweep(s.Now, shotRadius, motion, ^walls); found {
		m.spray(hit.Point, hit.Normal, mgl32.Vec3{1, 0.6, 0.25}, 12)
		s.node.Remove()
		return false
	}
	s.Set(step, s.Now.Add(motion))
	if m.applyHit(s) || s.Now.Len() >= 2*arenaRadius {
		s.node.Remove()
		return false
	}
	return true
}

// applyHit damages whatever a shot has hit, and reports whether there was anything.
func (m *match) applyHit(s *shot) bool {
	if !s.fromPlayer {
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
		e.hits++
		knockback := s.velocity.Mul(0.2 / float32(e.armour))
		e.velocity = e.velocity.Add(knockback)
		m.spray(s.Now, s.velocity.Mul(-1), e.color, 14)
		if e.hits == e.armour && m.health > 0 {
			m.score += e.points
			m.popups = append(m.popups, scorePopup{position: e.Now, points: e.points})
		}
		return true
	}
	return false
}

// A scorePopup shows the points that rise from where an enemy was.
type scorePopup struct {
	position mgl32.Vec3
	points   int
	age      float32
}

const popupLife = 0.9

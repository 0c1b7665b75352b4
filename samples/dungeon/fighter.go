package main

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	gravity      = 22
	flashSeconds = 0.1
	// humanHeight is that of a fighter whose size is 1.
	humanHeight = 1.85
)

var up = mgl32.Vec3{0, 1, 0}

// A fighter is what the hero and the enemies have in common: a body that walks, an animated model, and health.
type fighter struct {
	animator
	world *world
	// node is at its feet. The model and the proxy, which blows and other fighters hit, are below that.
	node, proxy scene.Node
	body        scene.Character
	size        float32

	velocity mgl32.Vec3
	heading  float32
	moved    scene.Movement
	health   int
	// sinceHurt is in seconds.
	sinceHurt float32
}

func newFighter(w *world, r *rig, size float32) (fighter, error) {
	f := fighter{world: w, size: size, node: w.scene.Root().Add("fighter").SetLayers(scenery)}
	f.rig = r
	f.model = f.node.AddModel(r.model)
	height := f.model.Bounds().Max.Y()
	if !(height > 0) {
		return f, errors.New("a character needs a mesh that stands on its origin, with +Y up")
	}
	f.model.SetScale(sl.Splat[mgl32.Vec3](humanHeight / height))
	f.proxy = f.node.AddMesh(w.capsule, nil).SetPosition(up.Mul(humanHeight / 2)).SetHidden(true)
	f.node.SetScale(sl.Splat[mgl32.Vec3](size))
	f.body = scene.Character{Height: size * humanHeight, Ignore: scenery, Self: f.node}
	var err error
	f.upper, err = f.model.AddAnimationLayer(scene.AnimationLayerConfig{Bones: []string{r.spine}})
	return f, err
}

// spawn brings it to life at a place.
func (f *fighter) spawn(position mgl32.Vec3, heading float32, health int) {
	f.body.Position = position
	f.velocity = mgl32.Vec3{}
	f.heading = heading
	f.health = health
	f.sinceHurt = math.MaxFloat32
	f.stopAction()
	f.node.Teleport(position).SetHidden(false).RestoreMaterials()
	f.proxy.SetLayers(fighters | scene.Collider)
}

func (f *fighter) alive() bool                { return f.health > 0 }
func (f *fighter) position() mgl32.Vec3       { return f.body.Position }
func (f *fighter) chest() mgl32.Vec3          { return f.position().Add(up.Mul(1.1 * f.size)) }
func (f *fighter) forward() mgl32.Vec3        { return mgl32.Vec3{sl.Sin(f.heading), 0, sl.Cos(f.heading)} }
func (f *fighter) to(p mgl32.Vec3) mgl32.Vec3 { return horizontal(p.Sub(f.position())) }

// turn eases it towards a direction. The rate is per second.
func (f *fighter) turn(direction mgl32.Vec3, rate, dt float32) {
	if direction != (mgl32.Vec3{}) {
		f.heading += angleBetween(f.heading, headingOf(direction)) * ease(rate, dt)
	}
}

// move eases it towards a velocity along the ground, lets it fall, and animates it to match.
func (f *fighter) move(wanted mgl32.Vec3, agility, dt float32) error {
	rise := f.velocity.Y()
	f.velocity = sl.Mix(horizontal(f.velocity), wanted, ease(agility, dt))
	// The mean speed of the fall makes a jump as high at any frame rate.
	f.moved = f.body.Move(f.world.scene, f.velocity.Add(up.Mul(rise-gravity*dt/2)).Mul(dt))
	speed := f.velocity.Len()
	stopped := f.moved.OnFloor || f.moved.OnCeiling && rise > 0
	if !stopped {
		f.velocity[1] = rise - gravity*dt
	}
	f.node.SetPosition(f.position()).SetRotation(mgl32.QuatRotate(f.heading, up))

	if f.sinceHurt < flashSeconds && f.sinceHurt+dt >= flashSeconds {
		f.model.RestoreMaterials()
	}
	f.sinceHurt += dt
	return cmp.Or(f.playAction(), f.playLegs(speed/f.size))
}

func (f *fighter) playLegs(speed float32) error {
	switch {
	case !f.alive():
		return f.playWhole(die)
	case !f.moved.OnFloor:
		return f.playWhole(jump)
	case speed < 0.3:
		return f.playWhole(idle)
	}
	return f.playGait(speed)
}

// avoidWalls bends a direction along the wall that it has run into.
func (f *fighter) avoidWalls(direction mgl32.Vec3) mgl32.Vec3 {
	normal := f.moved.Wall.Normal
	if !f.moved.OnWall || direction.Dot(normal) >= 0 {
		return direction
	}
	along := unit(normal.Cross(up))
	if along.Dot(direction) < 0 {
		return along.Mul(-1)
	}
	return along
}

// reaches reports whether a blow to its front would hit another.
func (f *fighter) reaches(other *fighter, reach float32) bool {
	w := f.world
	centre := f.position().Add(up).Add(f.forward().Mul(0.55 * reach))
	w.hits = w.scene.Overlap(w.hits[:0], centre, 0.6*reach, solid|columns|scenery)
	return slices.ContainsFunc(w.hits, func(hit scene.Hit) bool { return hit.Node == other.proxy })
}

// wound has it flash, and be thrown back.
func (f *fighter) wound(damage int, push mgl32.Vec3) {
	f.health = max(f.health-damage, 0)
	f.sinceHurt = 0
	f.velocity = push.Mul(1 / (f.size * f.size))
	f.model.SetMaterial(f.world.effects.flash)
	f.world.effects.spark(f.chest(), push)
	if !f.alive() {
		f.stopAction()
		f.proxy.SetLayers(scenery)
	}
}

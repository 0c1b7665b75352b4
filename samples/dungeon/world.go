package main

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// The collision layers. What is hidden must also be in scene.Collider, for queries to find it.
const (
	solid scene.Layers = 1 << iota
	// columns stop fighters, but the camera goes through them, or it would jump at each.
	columns
	fighters
	scenery
)

// A world is the level and all that happens in it.
type world struct {
	device   *gpu.Device
	scene    *scene.Scene
	camera   camera
	lighting *lighting
	effects  effects
	audio    *audio

	hero *hero
	// enemies are made once, and used again in each stage. The kings come last.
	enemies []*enemy
	wave    shockWave
	gates   []*hoist
	lift    *hoist
	quest

	// hitStop is the seconds for which time all but stands still, to give a blow weight.
	hitStop float32
	// capsule is the fighters' proxy, and hits is reused by their queries.
	capsule *lit.Mesh
	hits    []scene.Hit
}

// restart puts the hero at the checkpoint of the present stage.
func (w *world) restart() {
	w.fighting = false
	for _, e := range w.enemies {
		e.dismiss()
	}
	w.wave.age = waveSeconds
	w.respawn(stages[min(w.stage, len(stages)-1)].checkpoint, heroHealth)
}

func (w *world) respawn(position mgl32.Vec3, health int) {
	w.hero.spawn(position, math.Pi, health)
	w.camera.yaw = 0
	w.camera.pitch = cameraPitch
}

// update plays one frame. The rules run in frames and not in fixed steps, since the animation's events drive them.
func (w *world) update(in intent, dt float32) error {
	realDt := dt
	if w.hitStop > 0 {
		w.hitStop -= dt
		dt *= 0.1
	}
	// Platforms move before those who ride them.
	for i, gate := range w.gates {
		gate.update(w, i < w.openGates(), dt)
	}
	w.lift.update(w, callsLift(w.lift, w.hero), dt)
	err := w.hero.update(in, dt)
	for _, e := range w.enemies {
		err = cmp.Or(err, e.update(dt))
	}
	w.wave.update(w.hero, dt)
	w.rescueFromLava()

	w.scene.Update(dt)
	w.hero.handleEvents()
	for _, e := range w.enemies {
		e.handleEvents()
	}
	w.advanceQuest()

	w.camera.update(w.hero.node, realDt)
	w.lighting.update(w.scene.Camera.Position, dt)
	w.audio.mixer.SetListener(w.scene.Camera.Position, w.scene.Camera.Rotation)
	return err
}

func (w *world) rescueFromLava() {
	if !w.hero.alive() || !inLava(w.hero.position()) {
		return
	}
	w.hero.hurt(up)
	if w.hero.alive() {
		w.respawn(stages[galleryStage].checkpoint, w.hero.health)
	}
}

// jolt stops time for some seconds, and shakes the camera as much.
func (w *world) jolt(seconds float32) {
	w.hitStop = max(w.hitStop, seconds)
	w.camera.shake = max(w.camera.shake, seconds)
}

// nearestEnemy returns nil if none is alive.
func (w *world) nearestEnemy() (nearest *enemy) {
	least := float32(math.MaxFloat32)
	for _, e := range w.enemies {
		if distance := w.hero.to(e.position()).Len(); e.alive() && distance < least {
			nearest, least = e, distance
		}
	}
	return nearest
}

func (w *world) enemiesGone() bool {
	return !slices.ContainsFunc(w.enemies, func(e *enemy) bool { return !e.node.Hidden() })
}

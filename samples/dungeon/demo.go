package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/shaders/sl"
)

// playDemo plays the game to its end, on a gamepad with the default controls.
func playDemo(pad *engine.Script, g *game) {
	const aMoment = 90
	for g.screen != victory {
		switch g.screen {
		case title, defeat:
			pad.MoveSticks(mgl32.Vec2{}, mgl32.Vec2{})
			pad.Wait(aMoment)
			pad.Tap(engine.GamepadA)
			pad.Wait(2) // until the menu has gone, or it would keep the stick
		case playing:
			playFrame(pad, g.world)
		}
		pad.Wait(1)
	}
	pad.Unplug()
	pad.Wait(2 * aMoment)
}

func playFrame(pad *engine.Script, w *world) {
	h := w.hero
	// The way out is north, down the middle.
	to := mgl32.Vec3{-h.position().X(), 0, -4}
	look := mgl32.Vec3{0, 0, -1}
	switch target := w.nearestEnemy(); {
	case target != nil:
		to = h.to(target.position())
		look = look.Add(unit(to).Mul(0.8))
		gap := to.Len() - 0.4*target.size
		if boss := w.enemies[maxSkeletons]; boss.attacking() && boss.progress() > 0.1 && boss.progress() < strikeShare {
			to = h.to(boss.position()).Mul(-1) // out of its reach
			break
		}
		if gap < 1.5*heroReach && h.progress() > comboShare {
			pad.Tap(engine.GamepadX)
		}
		to = unit(to).Mul(sl.Clamp(gap-1.2, 0, 1))
	case w.fighting:
		to = to.Mul(0.06)
	case w.lift.raised && w.lift.node.Position().Y() < w.lift.foot.Y()+w.lift.travel-0.1:
		to = h.to(w.lift.foot).Mul(0.5)
	}
	walk := h.avoidWalls(unit(to)).Mul(min(to.Len(), 1))
	if needsJump(w, walk) {
		pad.Tap(engine.GamepadA)
	}
	turn := angleBetween(w.camera.yaw, headingOf(look.Mul(-1)))
	pad.MoveSticks(sl.Rotate(mgl32.Vec2{walk.X(), -walk.Z()}, -w.camera.yaw), mgl32.Vec2{sl.Clamp(-turn, -0.6, 0.6), 0})
}

// needsJump looks out for the shock wave, and for a hole in the floor ahead.
func needsJump(w *world, walk mgl32.Vec3) bool {
	h := w.hero
	if gap := w.wave.gap(&h.fighter); w.wave.spreading() && gap > 0 && gap < 2.4 {
		return true
	}
	ahead := h.chest().Add(walk.Mul(0.3))
	_, floor := w.scene.Sweep(ahead, 0.1, up.Mul(-2), fighters|scenery)
	return h.moved.OnFloor && !floor
}

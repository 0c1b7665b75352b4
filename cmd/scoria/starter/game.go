package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/shaders/sl"
)

// The field runs from -1 to 1 each way, with +Y up.
const (
	playerRadius = 0.06
	playerSpeed  = 1.4
	sunRadius    = 0.08
)

// controls name what the player can do, apart from the keys that do it.
type controls struct {
	Move  action.Stick
	Pause action.Button
}

type game struct {
	controls controls
	player   engine.Smooth[mgl32.Vec2]
	sun      mgl32.Vec2
	score    int
	random   sl.Rand
}

func newGame() *game {
	return &game{
		controls: controls{Move: action.Move(), Pause: action.Button{engine.KeyEscape, engine.GamepadStart}},
		sun:      mgl32.Vec2{0.6, 0},
		random:   sl.NewRand(0, 1),
	}
}

// step advances the game by one fixed timestep. It runs sixty times a second, whatever the frame rate.
func (g *game) step(step *engine.Step) {
	moved := g.player.Now.Add(g.controls.Move.Value(step).Mul(playerSpeed * step.Dt))
	g.player.Set(step, sl.Clamp(moved, -1, 1))
	if g.sun.Sub(g.player.Now).Len() < playerRadius+sunRadius {
		g.score++
		g.sun = mgl32.Vec2{g.random.Between(-0.9, 0.9), g.random.Between(-0.9, 0.9)}
	}
}

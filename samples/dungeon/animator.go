package main

import (
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	// These are the speeds at which the two clips keep pace with the ground, in metres a second.
	walkSpeed, runSpeed = 1.9, 6
	// The blow lands at this share of an attack.
	strikeShare = 0.42
	fadeSeconds = 0.15
)

// An animator plays a character's legs on the model itself, and its actions on a layer from the spine up. So it can attack as it runs.
type animator struct {
	rig   *rig
	model scene.Node
	upper *scene.AnimationLayer
	// action is the upper body's last move. Its speed is set from when it is asked for until it has started.
	action     move
	startSpeed float32
}

// act has the upper body do a move once, in so many seconds.
func (a *animator) act(m move, seconds float32) {
	a.action = m
	a.startSpeed = a.rig.clips[m].seconds / seconds
}

// progress is how far the action has got, from 0 to 1.
func (a *animator) progress() float32 {
	if a.startSpeed != 0 {
		return 0
	}
	action := a.rig.clips[a.action]
	if time, going := a.upper.Playing(action.name); going {
		return time / action.seconds
	}
	return 1
}

func (a *animator) attacking() bool { return a.action != flinch && a.progress() < 1 }

// attackPassed is an animation event: the last update took an attack past a share of its length.
func (a *animator) attackPassed(share float32) bool {
	action := a.rig.clips[a.action]
	return a.action != flinch && a.startSpeed == 0 && a.upper.Passed(action.name, share*action.seconds)
}

// stepped is the event of either foot coming down.
func (a *animator) stepped() bool {
	c := a.rig.clips[run]
	return a.model.Passed(c.name, 0.3*c.seconds) || a.model.Passed(c.name, 0.8*c.seconds)
}

func (a *animator) playAction() error {
	if a.progress() == 1 {
		a.upper.Stop(fadeSeconds)
	}
	if a.startSpeed == 0 {
		return nil
	}
	config := scene.PlayConfig{Once: true, Restart: true, Fade: fadeSeconds / 2, Speed: a.startSpeed}
	a.startSpeed = 0
	return a.upper.Play(a.rig.clips[a.action].name, config)
}

// playWhole has the whole body do a move, unless an action covers it.
func (a *animator) playWhole(m move) error {
	return a.model.Play(a.rig.clips[m].name, scene.PlayConfig{Fade: fadeSeconds, Speed: 1, Once: m == die})
}

// playGait blends the walk and the run, whose feet stay in step.
func (a *animator) playGait(speed float32) error {
	running := sl.Clamp((speed-walkSpeed)/(runSpeed-walkSpeed), 0, 1)
	return a.model.PlayBlend(scene.PlayConfig{Fade: fadeSeconds, Speed: min(speed/walkSpeed, 1)},
		scene.BlendClip{Name: a.rig.clips[walk].name, Weight: 1 - running},
		scene.BlendClip{Name: a.rig.clips[run].name, Weight: running})
}

func (a *animator) stopAction() {
	a.startSpeed = 0
	a.upper.Stop(0)
}

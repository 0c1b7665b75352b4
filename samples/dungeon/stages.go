package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/samples/dungeon/art"
)

// A stage is one fight. It begins when the hero has come far enough north, which is -Z.
type stage struct {
	// checkpoint is where the hero starts again.
	checkpoint mgl32.Vec3
	trigger    float32
	// These are where enemies appear, in X and Z.
	skeletons, kings []mgl32.Vec2
	// opensGate has winning it open the next one.
	opensGate bool
}

var stages = []stage{
	{
		checkpoint: mgl32.Vec3{0, 0, 0},
		trigger:    -3,
		skeletons:  []mgl32.Vec2{{-1.8, -13.5}, {2, -15}},
	},
	{
		checkpoint: mgl32.Vec3{0, 0, -8},
		trigger:    -10,
		skeletons:  []mgl32.Vec2{{-5.5, -21}, {5.5, -21}, {-1.5, -23}, {1.5, -23}},
		opensGate:  true,
	},
	{
		checkpoint: mgl32.Vec3{0, art.GalleryLevel, -34},
		trigger:    -41.5,
		skeletons:  []mgl32.Vec2{{-3.5, -46}, {3.5, -46}, {-3, -51}, {0, -51}, {3, -51}},
		opensGate:  true,
	},
	{
		checkpoint: mgl32.Vec3{0, art.YardLevel, -62},
		trigger:    -65,
		skeletons:  []mgl32.Vec2{{-6, -73}, {6, -73}, {-4, -78}, {0, -79}, {4, -78}},
	},
	{
		checkpoint: mgl32.Vec3{0, art.YardLevel, -66},
		trigger:    -61,
		skeletons:  []mgl32.Vec2{{-4, -80}, {4, -80}},
		kings:      []mgl32.Vec2{{0, -79}},
		opensGate:  true,
	},
}

const (
	// galleryStage lies beyond the lava.
	galleryStage = 2
	// The game is won beyond this Z.
	exit = -92
	// These are the most of each that a stage has.
	maxSkeletons, maxKings = 5, 1
)

func inLava(p mgl32.Vec3) bool { return p.Z() < -33 && p.Y() < art.GalleryLevel-1.2 }

// A quest is how far the player has got.
type quest struct {
	// stage is the next to be won.
	stage    int
	fighting bool
	seconds  float32
	wounds   int
}

// advanceQuest starts a stage's fight, or ends it.
func (w *world) advanceQuest() {
	if w.stage == len(stages) || !w.hero.alive() {
		return
	}
	s := &stages[w.stage]
	switch {
	case !w.fighting && w.hero.position().Z() < s.trigger:
		w.fighting = true
		summon(w.enemies[:maxSkeletons], s.skeletons, s.checkpoint.Y())
		summon(w.enemies[maxSkeletons:], s.kings, s.checkpoint.Y())
	case w.fighting && w.enemiesGone():
		w.fighting = false
		w.stage++
		w.hero.health = min(w.hero.health+2, heroHealth)
		w.audio.chime()
	}
}

func summon(enemies []*enemy, spots []mgl32.Vec2, floor float32) {
	for i, spot := range spots {
		enemies[i].summon(mgl32.Vec3{spot[0], floor, spot[1]})
	}
}

// openGates counts those that the stages so far have opened.
func (q *quest) openGates() (count int) {
	for _, s := range stages[:q.stage] {
		if s.opensGate {
			count++
		}
	}
	return count
}

func (w *world) won() bool { return w.stage == len(stages) && w.hero.position().Z() < exit }

package art

import (
	"math"

	"github.com/scoria/scoria/assets"
)

// Knight returns the hero, whose right hand is empty.
func Knight() *assets.Model {
	var f figure
	here := at(0, 0, 0)
	oval := here.size(1, 1, 0.78)
	f.bind(hips, lathe(16, profile{{0.28, -0.24}, {0.24, -0.05}, {0.19, 0.12}}), navy, oval)
	f.bind(hips, assets.Torus(0.275, 0.03, 16), gold, oval.at(0, -0.24, 0))
	f.bind(hips, assets.Torus(0.19, 0.08, 16), wood, oval.at(0, 0.1, 0))
	f.bind(hips, slab(0.1, 0.09, 0.04), gold, at(0, 0.1, 0.18))
	f.bind(spine, lathe(16, profile{{0.17, -0.04}, {0.2, 0.1}, {0.25, 0.26}, {0.23, 0.39}, {0.09, 0.48}}), steel, oval)
	f.bind(spine, slab(0.11, 0.11, 0.03), gold, at(0, 0.26, 0.195).roll(math.Pi/4))
	f.bind(spine, assets.Torus(0.14, 0.11, 16), crimson, at(0, 0.45, -0.01))
	f.drape(crimson)

	f.bind(head, lathe(18, profile{{0.15, 0.02}, {0.175, 0.06}, {0.18, 0.22}, {0.155, 0.32}, {0.09, 0.385}, {0, 0.41}}), steel, here)
	f.bind(head, assets.Torus(0.177, 0.03, 18), gold, at(0, 0.245, 0))
	f.bind(head, ball(0.15), soot, at(0, 0.19, 0.06).size(1.06, 0.24, 0.88))
	f.bind(head, slab(0.035, 0.2, 0.04), gold, at(0, 0.15, 0.18))
	for i := range 7 {
		f.bind(head, ball(0.075), crimson, at(0, 0.22, -0.03).pitch(0.15-0.3*float32(i)).at(0, 0.23, 0).size(0.5, 1.35, 0.9))
	}

	for _, side := range bothSides {
		pauldron := lathe(14, profile{{0.14, -0.07}, {0.135, 0}, {0.09, 0.08}, {0, 0.11}})
		shoulder := at(side*0.01, 0.01, 0).roll(-side * 0.45)
		f.bind(rightArm.on(side), pauldron, steel, shoulder)
		f.bind(rightArm.on(side), assets.Torus(0.14, 0.028, 14), gold, shoulder.at(0, -0.07, 0))
		f.bind(rightArm.on(side), assets.Capsule(0.068, 0.36, 10), navy, at(0, -0.13, 0))
		f.bind(rightForearm.on(side), lathe(12, profile{{0.055, -0.23}, {0.07, -0.12}, {0.088, -0.02}, {0.05, 0.04}}), steel, here)
		f.bind(rightForearm.on(side), ball(0.075), wood, at(0, -0.27, 0))
		f.bind(rightThigh.on(side), assets.Capsule(0.092, 0.48, 10), iron, at(0, -0.18, 0))
		f.bind(rightShin.on(side), ball(0.092), steel, at(0, 0, 0.025))
		f.bind(rightShin.on(side), lathe(12, profile{{0.075, -0.4}, {0.072, -0.3}, {0.098, -0.12}, {0.085, -0.02}}), steel, here)
		f.bind(rightShin.on(side), ball(0.1), wood, at(0, -0.39, 0.05).size(0.95, 0.75, 1.7))
	}

	shield := at(0.1, -0.15, 0).roll(-math.Pi / 2)
	f.bind(leftForearm, lathe(20, profile{{0, -0.01}, {0.28, -0.01}, {0.28, 0.01}, {0.15, 0.05}, {0, 0.06}}), navy, shield)
	f.bind(leftForearm, assets.Torus(0.28, 0.045, 20), gold, shield)
	f.bind(leftForearm, ball(0.07), gold, shield.at(0, 0.04, 0))
	return f.model()
}

// Sword returns one whose grip is at the origin, and whose blade runs along +Y.
func Sword() *assets.Model {
	var b builder
	forge(func(shape *assets.Geometry, p paint, where place) { b.add(shape, p, where) }, steel, gold)
	b.add(assets.Box(0.014, 0.7, 0.032), ghostly, at(0, 0.52, 0))
	return modelOf(b.node("sword", vec{}))
}

// forge passes on the pieces of a sword.
func forge(add func(*assets.Geometry, paint, place), blade, hilt paint) {
	add(lathe(4, profile{{0.05, 0.12}, {0.06, 0.9}, {0, 1.1}}), blade, at(0, 0, 0).size(1, 1, 0.25))
	add(slab(0.3, 0.045, 0.05), hilt, at(0, 0.11, 0))
	add(assets.Cylinder(0.022, 0.22, 8), wood, at(0, 0, 0))
	add(ball(0.04), hilt, at(0, -0.13, 0))
}

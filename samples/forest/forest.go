package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A kind is a species of tree, or the rock.
type kind int

const (
	spruce kind = iota
	larch
	birch
	maple
	rock
	kindCount
)

// kinds has how each is modelled, and the two tints between which its instances vary.
var kinds = [kindCount]struct {
	model func(triangles int) *assets.Geometry
	tints [2]mgl32.Vec3
}{
	spruce: {
		model: conifer{height: 23, radius: 4, droop: 0.4, needles: mgl32.Vec3{0.04, 0.1, 0.03}}.model,
		tints: [2]mgl32.Vec3{{0.6, 0.8, 1}, {1.5, 1.25, 0.8}},
	},
	larch: {
		model: conifer{height: 20, radius: 3.6, droop: 0.1, needles: mgl32.Vec3{0.5, 0.33, 0.035}}.model,
		tints: [2]mgl32.Vec3{{0.5, 0.8, 1}, {1.15, 0.85, 0.8}},
	},
	birch: {
		model: broadleaf{height: 17, radius: 3.6, bark: mgl32.Vec3{0.6, 0.58, 0.55}, leaves: mgl32.Vec3{0.45, 0.4, 0.04}}.model,
		tints: [2]mgl32.Vec3{{0.5, 0.7, 0.7}, {1.3, 1.05, 0.9}},
	},
	maple: {
		model: broadleaf{height: 15, radius: 5.2, bark: mgl32.Vec3{0.08, 0.065, 0.05}, leaves: mgl32.Vec3{0.5, 0.13, 0.02}}.model,
		tints: [2]mgl32.Vec3{{0.85, 0.45, 0.9}, {1.1, 1.5, 1}},
	},
	rock: {
		model: boulder,
		tints: [2]mgl32.Vec3{{0.7, 0.72, 0.75}, {1.2, 1.1, 0.95}},
	},
}

// addForest adds one node for each kind, however many instances it has.
func addForest(d *gpu.Device, s *scene.Scene, land *terrain, count, triangles int) error {
	for k, instances := range scatter(land, count) {
		if len(instances) == 0 {
			continue
		}
		mesh, err1 := lit.NewMesh(d, kinds[k].model(triangles))
		buffer, err2 := gpu.NewBufferFrom(d, instances, gpu.BufferConfig{Name: "trees and rocks"})
		if err := errors.Join(err1, err2); err != nil {
			return err
		}
		s.Root().AddInstances(mesh, &lit.Material{DoubleSided: kind(k) != rock}, buffer)
	}
	return nil
}

// scatter tries the points of the R2 sequence, which keep their distance from each other, until count have been taken.
func scatter(land *terrain, count int) (instances [kindCount][]lit.Instance) {
	const plastic = 1.324717957244746
	for i := 0; count > 0; i++ {
		random := sl.NewRand(i, 0)
		_, u := math.Modf(float64(i) / plastic)
		_, v := math.Modf(float64(i) / (plastic * plastic))
		x := land.size*float32(u-0.5) + random.Between(-2, 2)
		z := land.size*float32(v-0.5) + random.Between(-2, 2)
		position := mgl32.Vec3{x, land.heightAt(x, z), z}
		k, scale := choose(land, position, &random)
		if scale == 0 {
			continue
		}
		instance := lit.NewInstance(position)
		instance.Rotation = mgl32.QuatRotate(random.Between(0, 2*math.Pi), up.Add(random.Direction().Mul(0.03)).Normalize())
		instance.Scale = mgl32.Vec3{scale, scale * random.Between(0.85, 1.15), scale}
		instance.Tint = sl.Mix(kinds[k].tints[0], kinds[k].tints[1], random.Float32()).Vec4(1)
		instances[k] = append(instances[k], instance)
		count--
	}
	return instances
}

// choose returns what stands at a position, and its scale, which is zero for nothing.
// Rocks line the shore, broadleaves grow in stands on the valley's floor, and conifers climb to the tree line.
func choose(land *terrain, position mgl32.Vec3, random *sl.Rand) (k kind, scale float32) {
	altitude := position[1]/(treeLine*land.size) + 0.6*sl.FractalNoise(position.Mul(30/land.size), 3)
	steep := land.normalAt(position[0], position[2])[1] < 0.68
	fromAxis := sl.Abs(position[0] - land.size*valleyAxis(position[2]/land.size))
	fromStart := lakeFoot*land.size + land.gladeLength() - position[2]
	inGlade := fromStart > -10 && fromAxis < 9+0.15*sl.Clamp(fromStart, 0, land.gladeLength())
	switch {
	case position[1] < -0.7 || steep || altitude > random.Between(0.8, 1.2):
		return rock, 0
	case position[1] < 0.3:
		return rock, random.Between(0.4, 1.7)
	case inGlade: // saplings and stones
		return kind(random.Uint32() % uint32(kindCount)), min(random.Between(0.15, 0.4), 0.03*fromAxis)
	case random.Float32() < 0.04:
		return rock, random.Between(1, 3)
	}

	scale = random.Between(0.55, 1.2) * (1 - 0.25*altitude)
	stand := sl.Noise3(position.Mul(1.0/130)) + 0.15*random.Normal()
	switch lowland := altitude < random.Between(0, 0.7); {
	case stand < 0.08:
		return spruce, scale
	case !lowland || stand < 0.18:
		return larch, scale
	case stand < 0.33:
		return birch, scale
	default:
		return maple, scale
	}
}

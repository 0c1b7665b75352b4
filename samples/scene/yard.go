package main

import (
	"cmp"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A yard holds the nodes that move or can be clicked, and the first error from building them.
type yard struct {
	exhibits         scene.Node
	rings, fireflies []scene.Node
	plants           []plant
	chapel           chapel

	device *gpu.Device
	err    error
}

// A plant sways at its own speed, times the wind.
type plant struct {
	scene.Node
	speed float32
}

func (y *yard) mesh(g *assets.Geometry) *lit.Mesh {
	m, err := lit.NewMesh(y.device, g)
	y.err = cmp.Or(y.err, err)
	return m
}

// around returns the ith of n positions on a circle.
func around(i, n int, radius, height float32) mgl32.Vec3 {
	p := sl.Rotate(mgl32.Vec2{radius, 0}, 2*math.Pi*float32(i)/float32(n))
	return mgl32.Vec3{p[0], height, p[1]}
}

func buildYard(d *gpu.Device, root scene.Node, fireflies int) (*yard, error) {
	y := &yard{device: d, exhibits: root.Add("exhibits")}
	root.AddMesh(y.mesh(assets.Plane(1200, 1200, 8)), y.paving(300))
	stone := &lit.Material{Color: mgl32.Vec4{0.62, 0.56, 0.48, 1}, Gloss: 0.25}
	y.addColonnade(root, stone)
	y.addExhibits(stone)
	y.addChapel(root, stone)

	model, err := scene.NewModel(d, newPlant())
	y.err = cmp.Or(y.err, err)
	for i := 0; i < 60 && y.err == nil; i++ {
		random := sl.NewRand(i, 1)
		clump := around(i/5, 12, 8.6, 0)
		n := root.AddModel(model)
		n.SetPosition(clump.Add(sl.Mul(random.Direction(), mgl32.Vec3{0.6, 0, 0.6})))
		n.SetScale(sl.Splat[mgl32.Vec3](random.Between(0.5, 1.1)))
		n.SetRotation(mgl32.QuatRotate(random.Between(0, 7), mgl32.Vec3{0, 1, 0}))
		y.err = n.Play("sway", scene.PlayConfig{Start: random.Between(0, 4)})
		y.plants = append(y.plants, plant{Node: n, speed: random.Between(0.8, 1.2)})
	}

	spark := y.mesh(assets.Sphere(0.018, 8))
	colors := []mgl32.Vec3{{1, 0.5, 0.1}, {1, 0.25, 0.05}, {0.2, 0.7, 1}}
	glows := make([]lit.Material, len(colors))
	for i := range fireflies {
		c := i % len(colors)
		glows[c] = lit.Material{Emission: colors[c].Mul(40), NoShadow: true}
		y.fireflies = append(y.fireflies, root.AddMesh(spark, &glows[c]))
		y.fireflies[i].AddLight(&lit.Light{Color: colors[c], Intensity: 0.25, Range: 2, NoShadow: *plain})
	}
	return y, y.err
}

func (y *yard) addColonnade(root scene.Node, stone *lit.Material) {
	const columns, radius = 16, 13
	shaft := y.mesh(assets.Cylinder(0.38, 4.6, 0))
	slab := y.mesh(assets.Box(1.05, 0.24, 1.05))
	beam := y.mesh(assets.Box(5.25, 0.5, 0.9))
	for i := range columns {
		column := root.Add("column").SetPosition(around(i, columns, radius, 0)).LookAt(mgl32.Vec3{})
		column.AddMesh(slab, stone).SetPosition(mgl32.Vec3{0, 0.12, 0})
		column.AddMesh(shaft, stone).SetPosition(mgl32.Vec3{0, 2.4, 0})
		column.AddMesh(slab, stone).SetPosition(mgl32.Vec3{0, 4.76, 0})
		uplight := column.AddLight(&lit.Light{
			Kind:       assets.SpotLight,
			Color:      mgl32.Vec3{1, 0.6, 0.3},
			Intensity:  6,
			Range:      7,
			InnerAngle: 0.2,
			OuterAngle: 0.5,
			NoShadow:   *plain,
		})
		uplight.SetPosition(mgl32.Vec3{0, 0.1, -1.2}).LookAt(mgl32.Vec3{0, 3.5, 0})
		root.AddMesh(beam, stone).SetPosition(around(2*i+1, 2*columns, 0.981*radius, 5.13)).LookAt(mgl32.Vec3{0, 5.13, 0})
	}
}

func (y *yard) addExhibits(stone *lit.Material) {
	ball := y.mesh(assets.Sphere(0.55, 48))
	plinth := y.mesh(assets.Cylinder(0.45, 0.5, 0))
	metals := []mgl32.Vec4{{1, 0.72, 0.3, 1}, {0.95, 0.55, 0.4, 1}, {0.9, 0.9, 0.92, 1}}
	paints := []mgl32.Vec4{{0.7, 0.03, 0.02, 1}, {0.02, 0.22, 0.45, 1}, {0.8, 0.78, 0.7, 1}}
	for i := range 12 {
		m := &lit.Material{Color: paints[i/2%3], Gloss: 0.92 - 0.05*float32(i)}
		if i%2 == 0 {
			m.Color = metals[i/2%3]
			m.Metallic = 1
		}
		base := y.exhibits.AddMesh(plinth, stone).SetPosition(around(i, 12, 4.6, 0.25))
		base.AddMesh(ball, m).SetPosition(mgl32.Vec3{0, 0.79, 0})
	}
	y.exhibits.AddMesh(y.mesh(assets.Cylinder(1.7, 0.3, 64)), stone).SetPosition(mgl32.Vec3{0, 0.15, 0})
	heart := y.exhibits.AddMesh(ball, &lit.Material{
		Color:       mgl32.Vec4{0.1, 0.5, 0.7, 0.3},
		Gloss:       0.95,
		Alpha:       assets.Blended,
		DoubleSided: true,
	})
	heart.SetPosition(mgl32.Vec3{0, 2.2, 0})
	heart.AddLight(&lit.Light{Color: mgl32.Vec3{0.3, 0.7, 1}, Intensity: 3, Range: 9, NoShadow: *plain})
	heart.AddMesh(y.mesh(assets.Sphere(0.2, 0)), &lit.Material{Emission: mgl32.Vec3{6, 18, 30}})
	brass := &lit.Material{Color: metals[0], Metallic: 1, Gloss: 0.75}
	parent := heart
	for i := range 3 {
		parent = parent.AddMesh(y.mesh(assets.Torus(1.6-0.3*float32(i), 0.13, 72)), brass)
		y.rings = append(y.rings, parent)
	}
}

// paving returns a tiling material of four by four flagstones, with a normal map made from their height.
func (y *yard) paving(repeats float32) *lit.Material {
	const side, stones = 512, 4
	height := func(px, py int) (h, shade float32) {
		p := mgl32.Vec2{float32(px) + 0.5, float32(py) + 0.5}.Mul(float32(stones) / side)
		random := sl.NewRand(int(p[0])+stones*int(p[1]), 2)
		inside := sl.Abs(sl.Offset(sl.Fract(p), -0.5))
		top := sl.Smoothstep(0.495, 0.47, max(inside[0], inside[1]))
		grain := sl.FractalNoise(p.Mul(7).Vec3(random.Between(0, 50)), 3)
		h = top * (1 + 0.25*grain)
		shade = (0.45 + 0.55*top) * (random.Between(0.78, 1) + 0.3*grain)
		return h, shade
	}
	colors := image.NewNRGBA(image.Rect(0, 0, side, side))
	normals := image.NewNRGBA(image.Rect(0, 0, side, side))
	pixel := func(v mgl32.Vec3) color.NRGBA {
		v = sl.Clamp(v, 0, 1).Mul(255)
		return color.NRGBA{R: uint8(v[0]), G: uint8(v[1]), B: uint8(v[2]), A: 255}
	}
	var heights [side][side]float32
	for py := range side {
		for px := range side {
			h, shade := height(px, py)
			heights[py][px] = h
			colors.SetNRGBA(px, py, pixel(mgl32.Vec3{0.62, 0.58, 0.54}.Mul(shade)))
		}
	}
	for py := range side {
		for px := range side {
			here := heights[py][px]
			right := heights[py][(px+1)%side]
			below := heights[(py+1)%side][px]
			normal := mgl32.Vec3{here - right, below - here, 0.5}.Normalize()
			normals.SetNRGBA(px, py, pixel(sl.Offset(normal.Mul(0.5), 0.5)))
		}
	}
	sampler := gpu.Sampler{Anisotropy: 8}
	if y.device.Info().Software { // Mesa 22's anisotropic filter can take many minutes over a pixel at the horizon
		sampler.Anisotropy = 0
	}
	texture := func(picture image.Image, data bool) lit.Map {
		m, err := compute.NewTexture(y.device, picture, compute.TextureConfig{Data: data, Sampler: sampler})
		y.err = cmp.Or(y.err, err)
		return lit.Map{Image: m, Transform: mgl32.Scale2D(repeats, repeats)}
	}
	return &lit.Material{ColorMap: texture(colors, false), NormalMap: texture(normals, true), Gloss: 0.45, NoShadow: true}
}

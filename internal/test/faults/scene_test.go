package faults_test

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A sceneLevel looks down on 8x8 metres, and has one of each thing that makes the renderer take memory.
type sceneLevel struct {
	owner
	*scene.Scene
}

func (l *sceneLevel) Close() error { return l.owner.Close() }

// crate is a textured box that its morph target moves to x = 2.
func crate() *assets.Model {
	box := assets.Box(2, 2, 2)
	box.Targets = []assets.MorphTarget{{Positions: slices.Repeat([]mgl32.Vec3{{2, 0, 0}}, len(box.Positions))}}
	material := &assets.Material{Color: mgl32.Vec4{1, 1, 1, 1}, ColorMap: assets.Map{Picture: solid(4, green)}, Unlit: true}
	mesh := &assets.Mesh{Parts: []assets.Part{{Geometry: box, Material: material}}}
	place := assets.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	return &assets.Model{Nodes: []assets.Node{{Transform: place, Mesh: mesh, Weights: []float32{1}}}, Roots: []int{0}}
}

func (l *sceneLevel) load(d *gpu.Device) error {
	o := &l.owner
	model := own(o, func() (*scene.Model, error) { return scene.NewModel(d, crate()) })
	blended := own(o, func() (*lit.Mesh, error) { return lit.NewMesh(d, assets.Plane(2, 2, 1)) })
	system := own(o, func() (*particles.System, error) { return particles.New(d, particles.Config{Capacity: 64}) })
	l.Scene = own(o, func() (*scene.Scene, error) { return scene.New(d, lit.Config{ShadowSize: 32}) })
	if o.err != nil {
		return o.err
	}
	l.Camera = lit.Camera{Position: mgl32.Vec3{0, 10, 0}, Height: 8}.LookAt(mgl32.Vec3{})
	l.Look = lit.Look{NoSun: true, SkyBrightness: 1e-9, HideSky: true, NoBloom: true, NoToneMapping: true}
	root := l.Root()
	root.AddModel(model)
	root.AddMesh(blended, &lit.Material{Color: mgl32.Vec4{0, 0, 1, 1}, Alpha: assets.Blended, Unlit: true}).SetPosition(mgl32.Vec3{-2, 0, 0})
	root.AddLight(&lit.Light{})
	root.AddParticles(&lit.Particles{System: system})
	return nil
}

func (l *sceneLevel) draw(f *engine.Frame) {
	l.Update(0.01)
	l.DrawLine(mgl32.Vec3{-4, 0, -3}, mgl32.Vec3{4, 0, -3}, mgl32.Vec4{1, 1, 1, 1})
	l.Render(f.Commands, f.Screen)
}

func (l *sceneLevel) check(m *image.NRGBA) error {
	return errors.Join(wantPixel(m, 48, 32, green), wantPixel(m, 16, 32, blue), wantPixel(m, 32, 32, color.NRGBA{}))
}

package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// newPlant builds a model as a file would hold it: a stalk that is skinned to a chain of joints, and a clip that sways them.
func newPlant() *assets.Model {
	const (
		joints  = 6
		height  = 2.6
		keys    = 17
		seconds = 4
	)
	stalk := assets.Sphere(1, 24)
	for i, p := range stalk.Positions {
		up := (p[1] + 1) / 2
		stalk.Positions[i] = mgl32.Vec3{0.2 * p[0] * (1.1 - up), height * up, 0.07 * p[2] * (1.1 - up)}
		stalk.Normals[i] = sl.Div(p, mgl32.Vec3{0.2, height, 0.07}).Normalize()
		// Each vertex is weighted between the joints below and above it.
		along := min(up*(joints-1), joints-1.001)
		stalk.Joints = append(stalk.Joints, [4]uint16{uint16(along), uint16(along) + 1})
		stalk.JointWeights = append(stalk.JointWeights, mgl32.Vec4{1 - sl.Fract(along), sl.Fract(along)})
		stalk.Colors = append(stalk.Colors, sl.Mix(mgl32.Vec4{0.02, 0.1, 0.03, 1}, mgl32.Vec4{0.3, 0.45, 0.05, 1}, up))
	}
	model := &assets.Model{Roots: []int{0}, Animations: []*assets.Animation{{Name: "sway", Duration: seconds}}}
	skin := new(assets.Skin)
	for i := range joints {
		step := float32(height) / (joints - 1)
		var node assets.Node
		node.Transform = assets.Transform{
			Position: mgl32.Vec3{0, step * float32(min(i, 1)), 0},
			Rotation: mgl32.QuatIdent(),
			Scale:    mgl32.Vec3{1, 1, 1},
		}
		if i+1 < joints {
			node.Children = []int{i + 1}
		}
		sway := assets.Channel{Node: i, Property: assets.Rotation}
		for key := range keys {
			phase := 2*math.Pi*float32(key)/(keys-1) - 0.7*float32(i)
			q := mgl32.QuatRotate(0.14+0.11*sl.Sin(phase), mgl32.Vec3{1, 0, 0})
			sway.Times = append(sway.Times, seconds*float32(key)/(keys-1))
			sway.Values = append(sway.Values, q.X(), q.Y(), q.Z(), q.W)
		}
		model.Nodes = append(model.Nodes, node)
		model.Animations[0].Channels = append(model.Animations[0].Channels, sway)
		skin.Joints = append(skin.Joints, i)
		skin.InverseBinds = append(skin.InverseBinds, mgl32.Translate3D(0, -step*float32(i), 0))
	}
	leaf := &assets.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Roughness: 0.45}
	model.Nodes[0].Skin = skin
	model.Nodes[0].Mesh = &assets.Mesh{Parts: []assets.Part{{Geometry: stalk, Material: leaf}}}
	return model
}

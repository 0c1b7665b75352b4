package art

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// A bone is one of the skeleton that all figures share. They face +Z, so their right is -X.
type bone uint16

const (
	hips bone = iota
	spine
	head
	cape
	capeTail
	rightArm
	rightForearm
	rightHand
	rightThigh
	rightShin
	leftArm
	leftForearm
	leftHand
	leftThigh
	leftShin
	boneCount
)

// bones has their places at rest, in the model's space.
var bones = [boneCount]struct {
	name   string
	parent bone
	rest   vec
}{
	hips:         {name: "hips", rest: vec{0, 0.84, 0}},
	spine:        {name: "spine", parent: hips, rest: vec{0, 0.96, 0}},
	head:         {name: "head", parent: spine, rest: vec{0, 1.42, 0}},
	cape:         {name: "cape", parent: spine, rest: vec{0, 1.4, -0.14}},
	capeTail:     {name: "cape.tail", parent: cape, rest: vec{0, 0.95, -0.25}},
	rightArm:     {name: "arm.r", parent: spine, rest: vec{-0.29, 1.33, 0}},
	rightForearm: {name: "forearm.r", parent: rightArm, rest: vec{-0.29, 1.07, 0}},
	rightHand:    {name: "hand.r", parent: rightForearm, rest: vec{-0.29, 0.8, 0}},
	rightThigh:   {name: "thigh.r", parent: hips, rest: vec{-0.12, 0.84, 0}},
	rightShin:    {name: "shin.r", parent: rightThigh, rest: vec{-0.12, 0.47, 0}},
	leftArm:      {name: "arm.l", parent: spine, rest: vec{0.29, 1.33, 0}},
	leftForearm:  {name: "forearm.l", parent: leftArm, rest: vec{0.29, 1.07, 0}},
	leftHand:     {name: "hand.l", parent: leftForearm, rest: vec{0.29, 0.8, 0}},
	leftThigh:    {name: "thigh.l", parent: hips, rest: vec{0.12, 0.84, 0}},
	leftShin:     {name: "shin.l", parent: leftThigh, rest: vec{0.12, 0.47, 0}},
}

// on returns the left one of a pair of bones for a side of 1, given the right one.
func (b bone) on(side float32) bone {
	if side > 0 {
		return b + leftArm - rightArm
	}
	return b
}

// A figure is a skinned mesh as it is built.
type figure struct{ builder }

// bind adds a shape that moves with a bone. Its place is relative to that.
func (f *figure) bind(b bone, shape *assets.Geometry, p paint, where place) {
	g := f.add(shape, p, at(bones[b].rest.Elem()).times(mgl32.Mat4(where)))
	for range shape.Positions {
		g.Joints = append(g.Joints, [4]uint16{uint16(b)})
		g.JointWeights = append(g.JointWeights, mgl32.Vec4{1})
	}
}

// drape adds a cape, which bends from the shoulders over its two bones.
func (f *figure) drape(p paint) {
	g := f.add(cloth(16, 10, func(u, v float32) vec {
		x, drop := 2*u-1, 1-v
		fold := 0.03 * drop * sl.Cos(9*x)
		return vec{x * (0.19 + 0.19*drop), 1.42 - drop*(0.98-0.08*x*x), -0.14 - 0.2*sl.Tanh(2.5*drop) + 0.1*x*x + fold}
	}), p, at(0, 0, 0))
	for _, position := range g.Positions[len(g.Joints):] {
		tail := sl.Smoothstep(1.2, 0.7, position[1])
		g.Joints = append(g.Joints, [4]uint16{uint16(cape), uint16(capeTail)})
		g.JointWeights = append(g.JointWeights, mgl32.Vec4{1 - tail, tail})
	}
}

// model adds the skeleton and the clips.
func (f *figure) model() *assets.Model {
	m := &assets.Model{Roots: []int{int(hips), int(boneCount)}, Animations: clips()}
	body := f.node("body", vec{})
	body.Skin = new(assets.Skin)
	for i, b := range bones {
		m.Nodes = append(m.Nodes, marker(b.name, b.rest))
		if bone(i) != hips {
			m.Nodes[i].Position = b.rest.Sub(bones[b.parent].rest)
			m.Nodes[b.parent].Children = append(m.Nodes[b.parent].Children, i)
		}
		body.Skin.Joints = append(body.Skin.Joints, i)
		body.Skin.InverseBinds = append(body.Skin.InverseBinds, mgl32.Translate3D(b.rest.Mul(-1).Elem()))
	}
	m.Nodes = append(m.Nodes, body)
	return m
}

package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

type sum struct {
	values []float32
	weight float32
	inUse  bool
}

const properties = int(assets.Weights) + 1

func widthOf(c *assets.Channel, m *assets.Model) int {
	switch c.Property {
	case assets.Rotation:
		return 4
	case assets.Weights:
		return len(m.Nodes[c.Node].Weights)
	}
	return 3
}

func (in *instance) animate(dt float64) {
	alone := len(in.tracks) == 1
	for i := range in.tracks {
		t := &in.tracks[i]
		t.advance(dt)
		time, weight := float32(t.time), float32(t.weight)
		for j := range t.clip.Channels {
			c := &t.clip.Channels[j]
			width := widthOf(c, in.content.Model)
			in.sample = slices.Grow(in.sample[:0], width)[:width]
			c.Sample(time, in.sample)
			if alone && weight == 1 {
				in.set(c.Node, c.Property, in.sample)
			} else {
				in.add(c.Node*properties+int(c.Property), in.sample, weight)
			}
		}
	}
	in.applySums()
	in.dropTracks(func(t track) bool { return t.weight == 0 && t.leaving })
}

func (in *instance) add(slot int, values []float32, weight float32) {
	if in.sums == nil {
		in.sums = make([]sum, properties*len(in.nodes))
	}
	s := &in.sums[slot]
	if !s.inUse {
		*s, in.touched = sum{values: slices.Grow(s.values[:0], len(values))[:len(values)], inUse: true}, append(in.touched, slot)
		clear(s.values)
	}
	s.weight += weight
	if assets.Property(slot%properties) == assets.Rotation && mgl32.Vec4(s.values).Dot(mgl32.Vec4(values)) < 0 {
		weight = -weight // the same rotation, by the short way
	}
	for i, x := range values {
		s.values[i] += weight * x
	}
}

// applySums makes up what the clips' weights lack from the pose at rest.
func (in *instance) applySums() {
	for _, slot := range in.touched {
		s, node, property := &in.sums[slot], slot/properties, assets.Property(slot%properties)
		rest := &in.content.Nodes[node]
		turn := rest.Rotation.V.Vec4(rest.Rotation.W)
		in.add(slot, [properties][]float32{rest.Position[:], turn[:], rest.Scale[:], rest.Weights}[property], max(1-s.weight, 0))
		if property == assets.Rotation {
			s.weight = mgl32.Vec4(s.values).Len()
		}
		for i := range s.values {
			s.values[i] /= max(s.weight, 1e-20)
		}
		in.set(node, property, s.values)
		s.inUse = false
	}
	in.touched = in.touched[:0]
}

func (in *instance) set(node int, property assets.Property, values []float32) {
	switch n := in.nodes[node]; property {
	case assets.Position:
		n.SetPosition(mgl32.Vec3(values))
	case assets.Rotation:
		n.SetRotation(mgl32.Vec4(values).Quat())
	case assets.Scale:
		n.SetScale(mgl32.Vec3(values))
	default:
		if copy(n.record().weights, values) > 0 {
			n.scene.solids.touch(n.index)
		}
	}
}

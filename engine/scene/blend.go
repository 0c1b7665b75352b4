package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

// Clips are blended by a weighted mean of each property, and rotations by normalised linear interpolation (nlerp),
// which unlike slerp gives the same answer in any order.

// A blendSum is the weighted sum of one property of one node.
type blendSum struct {
	values []float32
	weight float32
	inUse  bool
}

const propertyCount = int(assets.Weights) + 1

// componentCount returns the numbers in one of a channel's values.
func componentCount(c *assets.Channel, m *assets.Model) int {
	switch c.Property {
	case assets.Rotation:
		return 4
	case assets.Weights:
		return len(m.Nodes[c.Node].Weights)
	}
	return 3
}

// animate advances the tracks, and poses the nodes.
func (in *modelInstance) animate(dt float64) {
	for i := range in.tracks {
		t := &in.tracks[i]
		t.advance(dt)
		weight := float32(t.weight)
		needsBlending := len(in.tracks) > 1 || weight != 1
		for j := range t.clip.Channels {
			c := &t.clip.Channels[j]
			count := componentCount(c, in.version.Model)
			in.sample = slices.Grow(in.sample[:0], count)[:count]
			c.Sample(float32(t.time), in.sample)
			if needsBlending {
				in.accumulate(c.Node*propertyCount+int(c.Property), in.sample, weight)
			} else {
				in.setProperty(c.Node, c.Property, in.sample)
			}
		}
	}
	in.applySums()
	in.dropTracks(func(t track) bool { return t.weight == 0 && t.fadingOut })
}

func (in *modelInstance) accumulate(slot int, values []float32, weight float32) {
	if in.sums == nil {
		in.sums = make([]blendSum, propertyCount*len(in.nodes))
	}
	sum := &in.sums[slot]
	if !sum.inUse {
		*sum = blendSum{values: slices.Grow(sum.values[:0], len(values))[:len(values)], inUse: true}
		clear(sum.values)
		in.sumsInUse = append(in.sumsInUse, slot)
	}
	sum.weight += weight
	if assets.Property(slot%propertyCount) == assets.Rotation && mgl32.Vec4(sum.values).Dot(mgl32.Vec4(values)) < 0 {
		weight = -weight // the same rotation, by the shortest path
	}
	for i, x := range values {
		sum.values[i] += weight * x
	}
}

// applySums makes up what the clips' weights lack from the rest pose.
func (in *modelInstance) applySums() {
	for _, slot := range in.sumsInUse {
		sum := &in.sums[slot]
		node, property := slot/propertyCount, assets.Property(slot%propertyCount)
		rest := &in.version.Nodes[node]
		restRotation := rest.Rotation.V.Vec4(rest.Rotation.W)
		restValues := [propertyCount][]float32{
			assets.Position: rest.Position[:],
			assets.Rotation: restRotation[:],
			assets.Scale:    rest.Scale[:],
			assets.Weights:  rest.Weights,
		}
		in.accumulate(slot, restValues[property], max(1-sum.weight, 0))
		divisor := sum.weight
		if property == assets.Rotation {
			divisor = mgl32.Vec4(sum.values).Len()
		}
		for i := range sum.values {
			sum.values[i] /= max(divisor, 1e-20)
		}
		in.setProperty(node, property, sum.values)
		sum.inUse = false
	}
	in.sumsInUse = in.sumsInUse[:0]
}

func (in *modelInstance) setProperty(node int, property assets.Property, values []float32) {
	n := in.nodes[node]
	switch property {
	case assets.Position:
		n.SetPosition(mgl32.Vec3(values))
	case assets.Rotation:
		n.SetRotation(mgl32.Vec4(values).Quat())
	case assets.Scale:
		n.SetScale(mgl32.Vec3(values))
	default:
		if weights := n.data().weights; len(weights) > 0 {
			copy(weights, values)
			n.scene.queries.invalidate(n.index)
		}
	}
}

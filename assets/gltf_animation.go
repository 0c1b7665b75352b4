package assets

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/gltf"
)

var (
	gltfProperties     = map[string]Property{"translation": Position, "rotation": Rotation, "scale": Scale, "weights": Weights}
	gltfInterpolations = map[string]Interpolation{"": Linear, "LINEAR": Linear, "STEP": Step, "CUBICSPLINE": Cubic}
)

func (r *gltfReader) readAnimations() {
	for i, in := range r.file.Animations {
		at, animation := fmt.Sprintf("animations[%d]", i), &Animation{Name: in.Name}
		for j, channel := range in.Channels {
			channelAt := fmt.Sprintf("%s.channels[%d]", at, j)
			if !r.ok(channel.Sampler.Check(channelAt+".sampler", len(in.Samplers))) {
				return
			}
			curve, curveAt := in.Samplers[channel.Sampler.Index], fmt.Sprintf("%s.samplers[%d]", at, channel.Sampler.Index)
			times := r.keyTimes(curveAt+".input", curve.Input)
			if r.err != nil {
				return
			}
			// A channel that is left out still counts, so that the rest keep their timing.
			animation.Duration = max(animation.Duration, times[len(times)-1])
			if c, playable := r.target(channelAt+".target", channel); playable {
				c.Times = times
				r.keyValues(curveAt, curve, &c)
				animation.Channels = append(animation.Channels, c)
			}
		}
		r.model.Animations = append(r.model.Animations, animation)
	}
}

func (r *gltfReader) target(at string, in gltf.Channel) (c Channel, playable bool) {
	node := in.Target.Node
	property, known := gltfProperties[in.Target.Path]
	switch {
	case !node.Set || !known:
		r.warn(at, "it is left out, as it is not a node's translation, rotation, scale or weights")
	case !r.ok(node.Check(at+".node", len(r.model.Nodes))):
	case property == Weights && len(r.model.Nodes[node.Index].Weights) == 0:
		r.warn(at, "it is left out, as node %d has no morph targets", node.Index)
	default:
		return Channel{Node: node.Index, Property: property}, true
	}
	return Channel{}, false
}

func (r *gltfReader) keyTimes(at string, ref gltf.Ref) []float32 {
	return gltfOnce(&r.times, ref, func() []float32 {
		times := r.floats(at, ref, "SCALAR")
		if !slices.IsSorted(times) {
			r.fail(at, "the times of accessors[%d] go backwards", ref.Index)
		} else if len(times) > 0 {
			r.finite(at, times[len(times)-1]-times[0])
		}
		return times
	})
}

func (r *gltfReader) keyValues(at string, curve gltf.Curve, c *Channel) {
	var known bool
	if c.Interpolation, known = gltfInterpolations[curve.Interpolation]; !known {
		r.fail(at+".interpolation", "%q is not LINEAR, STEP or CUBICSPLINE", curve.Interpolation)
	}
	kind, perKey := "VEC3", 3
	switch c.Property {
	case Rotation:
		kind, perKey = "VEC4", 4
	case Weights:
		kind, perKey = "SCALAR", len(r.model.Nodes[c.Node].Weights)
	}
	at += ".output"
	c.Values = r.floats(at, curve.Output, kind)
	if c.Interpolation == Cubic {
		perKey *= 3
	} else if c.Property == Rotation {
		c.Values = gltfOnce(&r.rotations, curve.Output, func() []float32 { return r.unitRotations(at, c.Values) })
	}
	if want := perKey * len(c.Times); len(c.Values) != want {
		r.fail(at, "it has %d numbers, and %d keys need %d", len(c.Values), len(c.Times), want)
	}
}

// unitRotations mends quantised keys once, so that sampling need not.
func (r *gltfReader) unitRotations(at string, values []float32) []float32 {
	if !r.reserve(at, len(values), 4) {
		return nil
	}
	values = slices.Clone(values)
	rotations := gltfVectors[mgl32.Vec4](values)
	for i, rotation := range rotations {
		rotations[i] = unitRotation(rotation)
	}
	return values
}

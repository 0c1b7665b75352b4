package gltf

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/internal/finite"
)

var (
	properties = map[string]model.Property{
		"translation": model.Position,
		"rotation":    model.Rotation,
		"scale":       model.Scale,
		"weights":     model.Weights,
	}
	interpolations = map[string]model.Interpolation{
		"":            model.Linear,
		"LINEAR":      model.Linear,
		"STEP":        model.Step,
		"CUBICSPLINE": model.Cubic,
	}
)

func (r *reader) readAnimations() {
	for i, in := range r.file.Animations {
		path := fmt.Sprintf("animations[%d]", i)
		animation := &model.Animation{Name: in.Name}
		for j, channel := range in.Channels {
			channelPath := fmt.Sprintf("%s.channels[%d]", path, j)
			if !r.ok(channel.Sampler.check(channelPath+".sampler", len(in.Samplers))) {
				return
			}
			sampler := in.Samplers[channel.Sampler.Index]
			samplerPath := fmt.Sprintf("%s.samplers[%d]", path, channel.Sampler.Index)
			times := r.keyTimes(samplerPath+".input", sampler.Input)
			if times == nil {
				continue
			}
			// A channel that is skipped still counts, so that the rest keep their timing.
			animation.Duration = max(animation.Duration, times[len(times)-1])
			c, playable := r.target(channelPath+".target", channel)
			c.Times = times
			if playable && r.keyValues(samplerPath, sampler, &c) {
				animation.Channels = append(animation.Channels, c)
			}
		}
		r.out.Animations = append(r.out.Animations, animation)
	}
}

func (r *reader) target(path string, in Channel) (c model.Channel, playable bool) {
	node := in.Target.Node
	property, known := properties[in.Target.Path]
	switch {
	case !node.Set || !known:
		r.warn(path, "it is ignored, as it is not a node's translation, rotation, scale or weights")
	case !r.ok(node.check(path+".node", len(r.out.Nodes))):
	case property == model.Weights && len(r.out.Nodes[node.Index].Weights) == 0:
		r.warn(path, "it is ignored, as node %d has no morph targets", node.Index)
	default:
		return model.Channel{Node: node.Index, Property: property}, true
	}
	return model.Channel{}, false
}

// keyTimes returns nil for times that cannot be played.
func (r *reader) keyTimes(path string, ref Ref) []float32 {
	return cached(&r.times, ref, func() []float32 {
		if r.isEmpty(ref) {
			r.warn(path, "it has no keyframes, so its channels are ignored")
			return nil
		}
		list := r.uncheckedFloats(path, ref, "SCALAR")
		switch times := list.numbers; {
		case r.err != nil:
		case list.nonFinite != nil || !finite.All(times[len(times)-1]-times[0]):
			r.warn(path, "the times of accessors[%d] are not finite, so its channels are ignored", ref.Index)
		case !slices.IsSorted(times):
			r.warn(path, "the times of accessors[%d] go backwards, so its channels are ignored", ref.Index)
		default:
			return times
		}
		return nil
	})
}

// keyValues fills in a channel's values, and reports whether they can be played.
func (r *reader) keyValues(path string, sampler AnimationSampler, c *model.Channel) bool {
	var known bool
	c.Interpolation, known = interpolations[sampler.Interpolation]
	if !known {
		r.warn(path+".interpolation", "%q is not LINEAR, STEP or CUBICSPLINE, and is taken as LINEAR", sampler.Interpolation)
	}
	kind := "VEC3"
	perKey := 3
	switch c.Property {
	case model.Rotation:
		kind = "VEC4"
		perKey = 4
	case model.Weights:
		kind = "SCALAR"
		perKey = len(r.out.Nodes[c.Node].Weights)
	}
	path += ".output"
	values := r.uncheckedFloats(path, sampler.Output, kind)
	if values.nonFinite != nil {
		r.warn(path, "%v, so its channels are ignored", values.nonFinite)
		return false
	}
	c.Values = values.numbers
	if c.Interpolation == model.Cubic {
		perKey *= 3
	} else if c.Property == model.Rotation {
		c.Values = cached(&r.rotations, sampler.Output, func() []float32 { return r.normalizeRotations(path, c.Values) })
	}
	if want := perKey * len(c.Times); len(c.Values) != want {
		r.warn(path, "it has %d numbers, and %d keyframes need %d, so its channels are ignored", len(c.Values), len(c.Times), want)
		return false
	}
	return r.err == nil
}

// normalizeRotations normalises quantised keyframes once, so that sampling need not.
func (r *reader) normalizeRotations(path string, values []float32) []float32 {
	if !r.reserve(path, len(values), 4) {
		return nil
	}
	values = slices.Clone(values)
	rotations := asVectors[mgl32.Vec4](values)
	for i, rotation := range rotations {
		rotations[i] = model.NormalizeRotation(rotation)
	}
	return values
}

package scene

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/finite"
)

// AnimationLayerConfig says what a layer moves, and how. The zero value overrides the whole model.
type AnimationLayerConfig struct {
	// Bones is its mask: it moves the model's nodes of these names and those below them, or with none, all.
	// Except takes some out again, with those below them.
	Bones, Except []string
	// Additive adds each clip's difference from a reference pose to the pose below, instead of replacing that.
	Additive bool
	// Reference is the clip whose first frame is that pose. It defaults to the clip that is playing.
	Reference string
}

// An AnimationLayer plays clips over a model's own, and over those of earlier layers. It comes from [Node.AddAnimationLayer], and lasts as long as the node.
type AnimationLayer struct {
	instance *modelInstance
	config   AnimationLayerConfig
	weight   float32
	// mask is by the model's index, and nil for all.
	mask []bool
	// reference has the channels of config.Reference, by their slots.
	reference map[int]*assets.Channel
	trackList
}

// AddAnimationLayer returns a new top layer, with a weight of one and nothing playing. It works on the node that AddModel returned.
func (n Node) AddAnimationLayer(config AnimationLayerConfig) (*AnimationLayer, error) {
	in := n.data().instance
	if in == nil {
		return nil, errNotAModel
	}
	config.Bones = slices.Clone(config.Bones)
	config.Except = slices.Clone(config.Except)
	for _, name := range slices.Concat(config.Bones, config.Except) {
		if err := in.version.checkBone(name); err != nil {
			return nil, err
		}
	}
	if config.Reference != "" {
		if !config.Additive {
			return nil, fmt.Errorf("the layer has the Reference %q, and so must be Additive", config.Reference)
		}
		if err := in.checkClip(config.Reference); err != nil {
			return nil, err
		}
	}
	l := &AnimationLayer{instance: in, config: config, weight: 1}
	l.rebind()
	in.layers = append(in.layers, l)
	return l, nil
}

// SetWeight says how much the layer counts, from 0 to 1, to which it is clamped. A NaN or an infinity changes nothing.
func (l *AnimationLayer) SetWeight(weight float32) {
	if l.isUsable() && finite.All(weight) {
		l.weight = min(max(weight, 0), 1)
	}
}

func (l *AnimationLayer) moves(node int) bool { return l.mask == nil || l.mask[node] }

// rebind finds its clips and bones by their names, as they are now.
func (l *AnimationLayer) rebind() {
	in := l.instance
	for i := range l.tracks {
		l.tracks[i].clip = in.clip(l.tracks[i].name)
	}
	l.dropTracks(func(t track) bool { return t.clip == nil })
	if len(l.config.Bones)+len(l.config.Except) > 0 {
		l.mask = in.version.maskOf(l.config.Bones, l.config.Except)
	}
	l.reference = nil
	if clip := in.clip(l.config.Reference); clip != nil {
		l.reference = map[int]*assets.Channel{}
		for i := range clip.Channels {
			l.reference[slotOf(&clip.Channels[i])] = &clip.Channels[i]
		}
	}
}

// maskOf marks the nodes whose nearest named ancestor, themselves included, is one of bones.
func (v *modelVersion) maskOf(bones, except []string) []bool {
	named := map[string]bool{}
	for _, name := range bones {
		named[name] = true
	}
	for _, name := range except {
		named[name] = false
	}
	mask := make([]bool, len(v.Nodes))
	for _, i := range v.order {
		included, isNamed := named[v.Nodes[i].Name]
		switch {
		case isNamed:
			mask[i] = included
		case v.parents[i] >= 0:
			mask[i] = mask[v.parents[i]]
		default:
			mask[i] = len(bones) == 0
		}
	}
	return mask
}

// bone returns the index of the first node of a name, or -1.
func (v *modelVersion) bone(name string) int {
	for _, i := range v.order {
		if name != "" && v.Nodes[i].Name == name {
			return i
		}
	}
	return -1
}

func (v *modelVersion) checkBone(name string) error {
	if v.bone(name) >= 0 {
		return nil
	}
	var names []string
	for _, i := range v.order {
		names = append(names, v.Nodes[i].Name)
	}
	return notInModel("bone", name, names)
}

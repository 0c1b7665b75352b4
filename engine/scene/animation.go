package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

// PlayConfig says how a clip plays. The zero value starts it at once, in place of any others, and loops it.
type PlayConfig struct {
	// Fade is the seconds over which it takes over.
	Fade float32
	// Speed defaults to 1, and can be negative. Start is in the clip's own seconds; backwards, zero is its end.
	Speed, Start float32
	// Once holds the last pose instead of looping. Paused holds the present one.
	Once, Paused bool
	// Restart goes to Start even if the clip is playing, or has played Once.
	Restart bool
	// Together leaves other clips playing. Where several move one node, it takes their mean.
	Together bool
}

// A track is a clip that is playing, or fading.
type track struct {
	PlayConfig
	name string
	clip *assets.Animation
	// The weight moves by rate each second, between 0 and 1.
	time, weight, rate float32
	leaving            bool
}

// A player blends a model's clips.
type player struct {
	tracks []track
	// sums has one for each property of each node. Touched lists those in use.
	sums    []sum
	touched []int
	sample  []float32
}

type sum struct {
	values []float32
	weight float32
	inUse  bool
}

const properties = int(assets.Weights) + 1

// Play starts one of the clips of the model that [Node.AddModel] returned this node for. Each placing has its
// own clock. If the clip is playing already it goes on from where it is, so Play can be called in every frame.
func (n Node) Play(clip string, config PlayConfig) error {
	in := n.record().instance
	if in == nil {
		return errors.New("only a node that AddModel returned can play clips")
	}
	number := slices.Index(in.content.clips, clip)
	if number < 0 {
		return fmt.Errorf("the model has no clip %q; it has %q", clip, in.content.clips)
	}
	i := slices.IndexFunc(in.tracks, func(t track) bool { return t.name == clip })
	if i < 0 {
		i, in.tracks = len(in.tracks), append(in.tracks, track{name: clip, clip: in.content.Animations[number], leaving: true})
	}
	t := &in.tracks[i]
	if config.Restart || t.leaving && (t.weight == 0 || t.Once) {
		if t.time = config.Start; config.Speed < 0 && config.Start == 0 {
			t.time = t.clip.Duration
		}
	}
	// All fades end together, so that weights which added up to one still do.
	for j := range in.tracks {
		if other := &in.tracks[j]; j != i && !config.Together && (t.leaving || !other.leaving) {
			other.fadeTo(0, config.Fade)
		}
	}
	if t.PlayConfig = config; t.leaving {
		t.fadeTo(1, config.Fade)
	}
	return nil
}

func (t *track) fadeTo(weight, seconds float32) {
	if t.leaving, t.rate = weight == 0, (weight-t.weight)/max(seconds, 1e-6); seconds <= 0 {
		t.weight = weight
	}
}

// Stop fades all of a model's clips out, to its pose at rest.
func (n Node) Stop(fade float32) {
	in := n.record().instance
	for i := 0; in != nil && i < len(in.tracks); i++ {
		if t := &in.tracks[i]; !t.leaving || fade <= 0 {
			t.fadeTo(0, fade)
		}
	}
}

// Playing returns how far a clip has got, in its own seconds, and whether it is still going: not stopped, replaced or at its end.
func (n Node) Playing(clip string) (time float32, going bool) {
	if in := n.record().instance; in != nil {
		for _, t := range in.tracks {
			if ended := t.time >= t.clip.Duration && t.Speed >= 0 || t.time <= 0 && t.Speed < 0; t.name == clip {
				return t.time, !t.leaving && (!t.Once || !ended)
			}
		}
	}
	return 0, false
}

// findClips carries the tracks over to new content.
func (in *instance) findClips() {
	in.sums, in.touched = nil, nil
	in.tracks = slices.DeleteFunc(in.tracks, func(t track) bool { return !slices.Contains(in.content.clips, t.name) })
	for i := range in.tracks {
		in.tracks[i].clip = in.content.Animations[slices.Index(in.content.clips, in.tracks[i].name)]
	}
}

func (t *track) advance(dt float32) {
	if t.weight = mgl32.Clamp(t.weight+t.rate*dt, 0, 1); !t.Paused {
		t.time += dt * cmp.Or(t.Speed, 1)
	}
	if length := t.clip.Duration; t.Once || t.Paused || length == 0 {
		t.time = mgl32.Clamp(t.time, 0, length)
	} else {
		t.time -= length * float32(math.Floor(float64(t.time/length)))
	}
}

func widthOf(c *assets.Channel, m *assets.Model) int {
	switch c.Property {
	case assets.Rotation:
		return 4
	case assets.Weights:
		return len(m.Nodes[c.Node].Weights)
	}
	return 3
}

func (in *instance) animate(dt float32) {
	alone := len(in.tracks) == 1
	for i := range in.tracks {
		t := &in.tracks[i]
		t.advance(dt)
		for j := range t.clip.Channels {
			c := &t.clip.Channels[j]
			width := widthOf(c, in.content.Model)
			in.sample = slices.Grow(in.sample[:0], width)[:width]
			if c.Sample(t.time, in.sample); alone && t.weight == 1 {
				in.set(c.Node, c.Property, in.sample)
			} else {
				in.add(c.Node*properties+int(c.Property), in.sample, t.weight)
			}
		}
	}
	in.applySums()
	in.tracks = slices.DeleteFunc(in.tracks, func(t track) bool { return t.weight == 0 && t.leaving })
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

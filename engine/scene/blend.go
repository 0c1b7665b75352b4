package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

// Clips are blended by a weighted mean of each property, and rotations by normalised linear interpolation (nlerp),
// which unlike slerp gives the same answer in any order.

// An animator plays and blends the clips of one model instance.
type animator struct {
	base AnimationLayer
	// layers go from the base up.
	layers     []*AnimationLayer
	libraries  []*clipLibrary
	borrowed   map[string]*borrowedClip
	rootMotion rootMotion
	// pose is the result of the layers so far in this update, and sums the weighted sums of the present layer.
	pose, sums slotValues
	// Scratch space.
	sample, reference []float32
}

// A slot is one property of one node.
type slot struct {
	values []float32
	weight float32
	inUse  bool
}

// slotValues has every slot of a model, and lists those that this update has used.
type slotValues struct {
	slots []slot
	inUse []int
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

func slotOf(c *assets.Channel) int { return c.Node*propertyCount + int(c.Property) }

func splitSlot(index int) (node int, property assets.Property) {
	return index / propertyCount, assets.Property(index % propertyCount)
}

// use returns a slot, which is all zeros if it was not in use.
func (v *slotValues) use(index, components, nodes int) (s *slot, isNew bool) {
	if v.slots == nil {
		v.slots = make([]slot, propertyCount*nodes)
	}
	s = &v.slots[index]
	if s.inUse {
		return s, false
	}
	*s = slot{values: resized(s.values, components), inUse: true}
	clear(s.values)
	v.inUse = append(v.inUse, index)
	return s, true
}

func (v *slotValues) reset() {
	for _, index := range v.inUse {
		v.slots[index].inUse = false
	}
	v.inUse = v.inUse[:0]
}

func resized(values []float32, count int) []float32 { return slices.Grow(values[:0], count)[:count] }

func quatOf(values []float32) mgl32.Quat { return mgl32.Vec4(values).Quat() }

func putQuat(values []float32, q mgl32.Quat) { *(*mgl32.Vec4)(values) = q.V.Vec4(q.W) }

// animate advances the tracks, and poses the nodes.
func (in *modelInstance) animate(dt float64) {
	trackCount := 0
	for _, l := range in.layers {
		trackCount += len(l.tracks)
	}
	in.rootMotion.step = travel{}
	for _, l := range in.layers {
		l.advance(dt)
		in.rootMotion.addLayer(l)
		for i := range l.tracks {
			in.applyTrack(l, &l.tracks[i], trackCount == 1)
		}
		in.overridePose(l.weight)
		l.dropTracks(func(t track) bool { return t.weight == 0 && t.fadingOut })
	}
	for _, index := range in.pose.inUse {
		node, property := splitSlot(index)
		in.setProperty(node, property, in.pose.slots[index].values)
	}
	in.pose.reset()
}

func (in *modelInstance) applyTrack(l *AnimationLayer, t *track, isAlone bool) {
	weight := float32(t.weight)
	for i := range t.clip.Channels {
		c := &t.clip.Channels[i]
		if !l.moves(c.Node) {
			continue
		}
		in.sample = resized(in.sample, componentCount(c, in.version.Model))
		c.Sample(float32(t.time), in.sample)
		if l.config.Additive {
			in.addToPose(c, in.referenceFor(l, c), weight*l.weight)
			continue
		}
		if c.Node == in.rootMotion.bone {
			in.rootMotion.pin(c, t.time, in.sample)
		}
		if isAlone && weight*l.weight == 1 {
			in.setProperty(c.Node, c.Property, in.sample)
			continue
		}
		sum, _ := in.sums.use(slotOf(c), len(in.sample), len(in.nodes))
		sum.weight += weight
		addScaled(sum.values, in.sample, weight, c.Property)
	}
}

func addScaled(sum, values []float32, scale float32, property assets.Property) {
	if property == assets.Rotation && mgl32.Vec4(sum).Dot(mgl32.Vec4(values)) < 0 {
		scale = -scale // the same rotation, by the shortest path
	}
	for i, x := range values {
		sum[i] += scale * x
	}
}

// posed returns a slot's values in the pose so far, which starts as the rest pose.
func (in *modelInstance) posed(index, components int) []float32 {
	s, isNew := in.pose.use(index, components, len(in.nodes))
	if isNew {
		in.copyRest(s.values, index)
	}
	return s.values
}

func (in *modelInstance) copyRest(values []float32, index int) {
	node, property := splitSlot(index)
	rest := orIdentity(in.version.Nodes[node].Transform)
	switch property {
	case assets.Position:
		copy(values, rest.Position[:])
	case assets.Rotation:
		putQuat(values, rest.Rotation)
	case assets.Scale:
		copy(values, rest.Scale[:])
	default:
		copy(values, in.version.Nodes[node].Weights)
	}
}

// overridePose puts a layer's sums over the pose, which shows through as far as their weights fall short of one.
func (in *modelInstance) overridePose(layerWeight float32) {
	for _, index := range in.sums.inUse {
		sum := &in.sums.slots[index]
		_, property := splitSlot(index)
		pose := in.posed(index, len(sum.values))
		scale := layerWeight / max(sum.weight, 1)
		for i := range pose {
			pose[i] *= max(1-sum.weight*scale, 0)
		}
		addScaled(pose, sum.values, scale, property)
		if property == assets.Rotation {
			putQuat(pose, quatOf(pose).Normalize())
		}
	}
	in.sums.reset()
}

// referenceFor returns what an additive layer measures a channel from.
func (in *modelInstance) referenceFor(l *AnimationLayer, c *assets.Channel) []float32 {
	in.reference = resized(in.reference, len(in.sample))
	source := c
	if l.reference != nil {
		source = l.reference[slotOf(c)]
	}
	if source == nil {
		in.copyRest(in.reference, slotOf(c))
	} else {
		source.Sample(0, in.reference)
	}
	return in.reference
}

// addToPose adds the sample's difference from a reference. For a rotation that is in the bone's own space, and for a scale it is a ratio.
func (in *modelInstance) addToPose(c *assets.Channel, reference []float32, weight float32) {
	pose := in.posed(slotOf(c), len(reference))
	if c.Property == assets.Rotation {
		difference := quatOf(reference).Conjugate().Mul(quatOf(in.sample))
		if difference.W < 0 {
			difference = difference.Scale(-1)
		}
		putQuat(pose, quatOf(pose).Mul(mgl32.QuatNlerp(mgl32.QuatIdent(), difference, weight)))
		return
	}
	for i, from := range reference {
		difference := weight * (in.sample[i] - from)
		if c.Property == assets.Scale && from != 0 {
			difference *= pose[i] / from
		}
		pose[i] += difference
	}
}

func (in *modelInstance) setProperty(node int, property assets.Property, values []float32) {
	n := in.nodes[node]
	switch property {
	case assets.Position:
		n.SetPosition(mgl32.Vec3(values))
	case assets.Rotation:
		n.SetRotation(quatOf(values))
	case assets.Scale:
		n.SetScale(mgl32.Vec3(values))
	default:
		if weights := n.data().weights; len(weights) > 0 {
			copy(weights, values)
			n.scene.queries.invalidate(n.index)
		}
	}
}

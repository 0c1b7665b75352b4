package cull

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A LampState is what a frame finds out about a lamp.
type LampState struct {
	// signature sums a hash of each caster in its range, and cost bounds the entries that they would add to the list.
	signature, cost uint32
	Action          LampAction
}

// A LampAction is what a frame does to a lamp's map.
type LampAction uint32

// A map that has to wait its turn is kept, unless it no longer suits its lamp. It is then blacked out, which is better than to shine through walls.
const (
	KeepMap LampAction = iota
	DrawMap
	BlackOutMap
)

// A drawnMap is what a lamp's map was drawn from. It is zero if there is none.
type drawnMap struct {
	// casters is a hash of what it shows, and placement of its tile and of the way that it faces.
	casters, placement uint32
	origin             mgl32.Vec3
}

// maxLag is how far a lamp can move, as a share of its range, and still use a map that waits its turn.
const maxLag = 0.1

type lampInputs struct {
	cullInputs
	lights     sl.Buffer[shading.Light]
	lightCount uint32
	grid       shading.LightGrid
	// shares is a power of two. So many threads divide an object's lamps among them.
	shares int32
	// states has one more, whose cost is that of all that have asked to be drawn.
	states      sl.Buffer[LampState]
	drawn       sl.Buffer[drawnMap]
	frameNumber uint32
	// period is a power of two. A coarse map has its turn once in so many frames.
	period uint32
}

func lampAccuracy(light *shading.Light) accuracy {
	return accuracy{from: light.Position, slope: light.TexelAt(0.3)}
}

func reaches(light *shading.Light, sphere mgl32.Vec4) bool {
	return sl.Distance(light.Position, sphere.Vec3()) < light.Range+sphere[3]
}

// sidesOf returns those of a lamp that an object may show in. A posed mesh has no clusters to cull, and its sphere can be far larger than its box.
func (in lampInputs) sidesOf(light *shading.Light, object int32, batch *batchInfo, sphere mgl32.Vec4) uint32 {
	sides := light.SidesOf(sphere)
	if batch.has(hasBox) && !batch.has(isUnbounded) {
		center, halfSize := in.bounds.At(int(object)).Box()
		sides &= light.SidesOfBox(center, sl.Offset(halfSize, batch.sphere[3]))
	}
	return sides
}

// eachLamp visits those of share Y whose maps object X may show in, with the first of its clusters that may suit.
func (in lampInputs) eachLamp(t sl.Thread, visit func(lamp int32, batch *batchInfo, sides uint32, first int32)) {
	object := in.objects.At(t.X)
	if object.Batch < 0 {
		return
	}
	batch := *in.batches.At(int(object.Batch))
	if !batch.has(castsShadow) {
		return
	}
	matrix := object.Matrix
	sphere := in.objectSphere(int32(t.X), matrix, &batch)
	in.grid.Each(sphere, func(lamp int32) {
		if lamp&(in.shares-1) != int32(t.Y) {
			return
		}
		light := *in.lights.At(int(lamp))
		if light.TileSize == 0 || !reaches(&light, sphere) || light.IsBulb(sphere) {
			return
		}
		if sides := in.sidesOf(&light, int32(t.X), &batch, sphere); sides != 0 {
			visit(lamp, &batch, sides, in.firstCandidate(newDetail(matrix, lampAccuracy(&light)), &batch))
		}
	})
}

func hashIn(hash uint32, v mgl32.Vec4) uint32 {
	for i := range v {
		hash = sl.Hash(hash ^ math.Float32bits(v[i]))
	}
	return hash
}

// signLamps adds an object to the states of the lamps that reach it. Only the device knows where a kernel's instances are.
//
//scoria:group groupSize
func signLamps(t sl.Thread, in lampInputs) {
	var hash uint32
	for _, row := range in.objects.At(t.X).Matrix {
		hash = hashIn(hash, row)
	}
	in.eachLamp(t, func(lamp int32, batch *batchInfo, sides uint32, first int32) {
		state := in.states.At(int(lamp))
		sl.AtomicAdd(&state.signature, sl.Hash(hash^batch.version))
		sl.AtomicAdd(&state.cost, uint32(bits.OnesCount32(sides))*uint32(batch.clusters-first))
	})
}

// scheduleLamps picks those whose maps are out of date. The coarsest take turns.
// Any that would overflow the list wait too, and another is the first to ask in the next frame.
func scheduleLamps(t sl.Thread, in lampInputs) {
	lamp := int((uint32(t.X) + in.frameNumber) % max(in.lightCount, 1))
	light, state := in.lights.At(lamp), in.states.At(lamp)
	placement := hashIn(0, light.Tile.Vec4(light.TileSize, light.Spread))
	if light.Spread > 0 {
		placement = hashIn(placement, light.Direction.Vec4(0))
	}
	drawn := in.drawn.At(lamp)
	wanted := drawnMap{casters: sl.Hash(state.signature ^ math.Float32bits(light.Range)), placement: placement | 1, origin: light.Position}
	if light.TileSize == 0 {
		*drawn = drawnMap{}
	}
	if light.TileSize == 0 || wanted == *drawn {
		return
	}
	canWait := wanted.placement == drawn.placement && sl.Distance(wanted.origin, drawn.origin) < maxLag*light.Range
	hasTurn := light.TileSize > shading.CoarseTile || (uint32(lamp)+in.frameNumber)&(in.period-1) == 0
	switch {
	case (hasTurn || !canWait) && in.reserve(state.cost):
		state.Action = DrawMap
		*drawn = wanted
	case canWait:
		light.MapOrigin = drawn.origin
	default:
		state.Action = BlackOutMap
		*drawn = drawnMap{}
	}
}

// reserve reports that the list has room for so many more entries.
func (in lampInputs) reserve(entries uint32) bool {
	entries = min(entries, in.capacity)
	return sl.AtomicAdd(&in.states.At(int(in.lightCount)).cost, entries) <= in.capacity-entries
}

//scoria:group groupSize
func cullObjectsForLamps(t sl.Thread, in lampInputs) {
	in.eachLamp(t, func(lamp int32, batch *batchInfo, _ uint32, first int32) {
		if in.states.At(int(lamp)).Action == DrawMap {
			in.queueRuns(firstPhase, int32(t.X), lamp, batch, first)
		}
	})
}

//scoria:group groupSize
func cullClustersForLamps(t sl.Thread, in lampInputs) {
	r, exists := in.takeRun(t)
	if !exists {
		return
	}
	object := in.objects.At(int(r.object))
	batch := *in.batches.At(int(object.Batch))
	light := *in.lights.At(int(r.view()))
	// A cluster's sphere can stick out of its object's, for whose sides the list has room.
	objectSides := in.sidesOf(&light, r.object, &batch, in.objectSphere(r.object, object.Matrix, &batch))
	d := newDetail(object.Matrix, lampAccuracy(&light))
	in.eachPicked(r, &batch, d, func(index int32, cluster *meshlet.Cluster, sphere mgl32.Vec4) {
		if !reaches(&light, sphere) {
			return
		}
		kind := plainDraw
		texel := light.TexelAt(sl.Distance(light.Position, sphere.Vec3()) - sphere[3])
		if batch.goesToKernel(batch.longestEdge(cluster, sphere, d.stretch) <= in.view.kernelEdge*texel) {
			kind = kernelDraw
		}
		for sides := objectSides & light.SidesOf(sphere); sides != 0; sides &= sides - 1 {
			face := shading.NewFace(r.view(), int32(bits.TrailingZeros32(sides)))
			in.keep(survivor{object: r.object, face: face}, &batch, kind, index)
		}
	})
}

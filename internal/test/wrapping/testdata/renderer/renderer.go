// Package renderer stands for package lit: a small visibility-buffer renderer whose entry points wrap a material's stages.
package renderer

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed renderer.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// Size is the width and height of the picture.
const Size = 32

// A Vertex has its position in clip space.
type Vertex struct {
	Position mgl32.Vec4
	UV       mgl32.Vec2
}

// A Quad is 2x2 pixels of one triangle. Covered has a bit for each lane whose pixel shows that triangle.
type Quad struct{ X, Y, Triangle, Covered int32 }

// Inputs is embedded in a material's.
type Inputs struct {
	Vertices sl.Buffer[Vertex]
	Indices  sl.Buffer[uint32] `gpu:"index"`
	Quads    sl.Buffer[Quad]
	Colors   sl.Buffer[mgl32.Vec4]
}

func (in Inputs) scene() Inputs { return in }

type material interface{ scene() Inputs }

// Attributes is what a material's vertex function takes.
type Attributes struct {
	sl.Vertex
	Position mgl32.Vec4
	UV       mgl32.Vec2
}

// Place is a material's vertex shader. Move may be nil.
func Place(v Attributes, _ Inputs, move func(*mgl32.Vec4)) (mgl32.Vec4, mgl32.Vec2) {
	position := v.Position
	if move != nil {
		move(&position)
	}
	return position, v.UV
}

func attributesOf(in Inputs, index int) Attributes {
	v := in.Vertices.At(index)
	return Attributes{Vertex: sl.Vertex{Index: index}, Position: v.Position, UV: v.UV}
}

// barycentrics returns the perspective-correct weights of a triangle's corners at a pixel.
func barycentrics(a, b, c mgl32.Vec4, pixel mgl32.Vec2) mgl32.Vec3 {
	xyw := func(p mgl32.Vec4) mgl32.Vec3 { return mgl32.Vec3{p[0], p[1], p[3]} }
	ray := mgl32.Vec3{2*pixel[0]/Size - 1, 1 - 2*pixel[1]/Size, 1}
	weights := mgl32.Vec3{xyw(b).Cross(xyw(c)).Dot(ray), xyw(c).Cross(xyw(a)).Dot(ray), xyw(a).Cross(xyw(b)).Dot(ray)}
	return weights.Mul(1 / (weights[0] + weights[1] + weights[2]))
}

const groupSize = 64

// QuadsPerGroup is for shadeQuads.
const QuadsPerGroup = groupSize / 4

//scoria:group groupSize
func shadeQuads[In material, V any](
	t sl.Thread, in In, vertex func(Attributes, In) (mgl32.Vec4, V), fragment func(sl.Fragment, V, In) mgl32.Vec4,
) {
	scene := in.scene()
	index := t.Group.X*QuadsPerGroup + (t.Subgroup()*t.SubgroupSize()+t.Lane())/4
	if index >= scene.Quads.Len() {
		return
	}
	quad := *scene.Quads.At(index)
	lane, first := t.Lane()&3, t.Lane()&^3
	corner := int(*scene.Indices.At(3*int(quad.Triangle) + min(lane, 2)))
	position, own := vertex(attributesOf(scene, corner), in)

	x, y := int(quad.X)+lane&1, int(quad.Y)+lane>>1
	pixel := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}
	positionAt := func(i int) mgl32.Vec4 { return sl.SubgroupShuffle(t, position, first+i) }
	varyingsAt := func(i int) V { return sl.SubgroupShuffle(t, own, first+i) }
	weights := barycentrics(positionAt(0), positionAt(1), positionAt(2), pixel)
	varyings := intrinsic.Interpolate(varyingsAt(0), varyingsAt(1), varyingsAt(2), weights)

	isCovered := quad.Covered>>lane&1 == 1
	intrinsic.Helper(!isCovered)
	color := fragment(sl.Fragment{Pixel: pixel}, varyings, in)
	if isCovered {
		*scene.Colors.At(y*Size + x) = color
	}
}

// measure writes each vertex's position.
func measure[In material, V any](t sl.Thread, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) {
	position, _ := vertex(attributesOf(in.scene(), t.X), in)
	*in.scene().Colors.At(t.X) = position
}

type tagged[V any] struct {
	own  V
	slot uint32
}

// Slot is added to a triangle's number in the visibility buffer.
const Slot = 100

func visibilityVertex[In material, V any](v Attributes, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) (mgl32.Vec4, tagged[V]) {
	position, own := vertex(v, in)
	return position, tagged[V]{own: own, slot: Slot}
}

func opaqueFragment[In material, V any](_ sl.Fragment, v tagged[V], _ In, _ func(Attributes, In) (mgl32.Vec4, V)) uint32 {
	return v.slot + intrinsic.PrimitiveIndex()
}

type cutoutTargets struct{ ID uint32 }

func cutoutFragment[In material, V any](f sl.Fragment, v tagged[V], in In, fragment func(sl.Fragment, V, In) mgl32.Vec4) cutoutTargets {
	fragment(f, v.own, in)
	return cutoutTargets{ID: v.slot + intrinsic.PrimitiveIndex()}
}

// repeatVertex shows the position that the vertex function gives the first vertex, when a fragment shader calls it.
func repeatVertex[In material, V any](_ sl.Fragment, _ tagged[V], in In, vertex func(Attributes, In) (mgl32.Vec4, V)) mgl32.Vec4 {
	position, _ := vertex(attributesOf(in.scene(), 0), in)
	return position
}

// fragmentFirst has the compiler meet a function that both stages call in the fragment function first.
func fragmentFirst[In material, V any](
	_ sl.Thread, in In, vertex func(Attributes, In) (mgl32.Vec4, V), fragment func(sl.Fragment, V, In) mgl32.Vec4,
) {
	var varyings V
	fragment(sl.Fragment{}, varyings, in)
	vertex(Attributes{}, in)
}

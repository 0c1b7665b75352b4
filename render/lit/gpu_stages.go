package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// These are the entry points for each shading.Stage. The compiler passes them a material's own two functions.

// materialInputs is a struct that embeds [Inputs].
type materialInputs interface{ scene() Inputs }

func (in Inputs) scene() Inputs { return in }

// Place and Shade leave these in the thread's private memory, since a material's own code stands between them and the entry point.
type (
	placedVertex struct {
		point
		clip mgl32.Vec4
	}
	shadedNormal  mgl32.Vec3
	shadedSurface struct {
		color    mgl32.Vec4
		emission mgl32.Vec3
	}
)

// A point is the varyings that must not be extrapolated far.
type point struct {
	world, normal mgl32.Vec3
	color         mgl32.Vec4
}

// interpolateCorners blends what the first three lanes of a quad have.
func interpolateCorners[V any](t sl.Thread, own V, weights mgl32.Vec3) V {
	first := t.Lane() &^ 3
	return intrinsic.Interpolate(sl.SubgroupShuffle(t, own, first), sl.SubgroupShuffle(t, own, first+1), sl.SubgroupShuffle(t, own, first+2), weights)
}

func plainVertex[In materialInputs, V any](v Attributes, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) (mgl32.Vec4, V) {
	return vertex(v, in)
}

type colorAndNormal struct{ color, normal mgl32.Vec4 }

func normalFragment[In materialInputs, V any](f sl.Fragment, v V, in In, fragment func(sl.Fragment, V, In) mgl32.Vec4) colorAndNormal {
	color := fragment(f, v, in)
	return colorAndNormal{color: color, normal: lastNormal()}
}

func lastNormal() mgl32.Vec4 { return mgl32.Vec3(*intrinsic.Private[shadedNormal]()).Vec4(1) }

type idVaryings[V any] struct {
	own   V
	entry uint32
}

func idVertex[In materialInputs, V any](v Attributes, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) (mgl32.Vec4, idVaryings[V]) {
	position, own := vertex(v, in)
	return position, idVaryings[V]{own: own, entry: uint32(v.Instance)}
}

func idFragment[In materialInputs, V any](_ sl.Fragment, v idVaryings[V], _ In, _ func(sl.Fragment, V, In) mgl32.Vec4) mgl32.Vec4 {
	return sl.UnpackBytes(uint32(shading.NewTriangleID(v.entry, intrinsic.PrimitiveIndex())))
}

func cutOutIDFragment[In materialInputs, V any](f sl.Fragment, v idVaryings[V], in In, fragment func(sl.Fragment, V, In) mgl32.Vec4) mgl32.Vec4 {
	fragment(f, v.own, in)
	return idFragment(f, v, in, fragment)
}

// attributes fetches what the hardware would give the vertex shader.
func (in Inputs) attributes(index, instance int) Attributes {
	v := in.vertices.At(index)
	return Attributes{
		Vertex:   sl.Vertex{Index: index, Instance: instance},
		position: v.Position,
		normal:   v.Normal,
		tangent:  v.Tangent,
		color:    v.Color,
		uv:       v.UV,
		uv2:      v.UV2,
	}
}

// measureBounds takes vertex X of instance Y through the vertex function, and grows that object's bounds.
//
//scoria:group 64
func measureBounds[In materialInputs, V any](t sl.Thread, in In, vertex func(Attributes, In) (mgl32.Vec4, V)) {
	scene := in.scene()
	object := scene.draw.Object(t.Y)
	if scene.draw.Objects.At(object).Batch < 0 {
		return
	}
	position, _ := vertex(scene.attributes(t.X, t.Y), in)
	placed := *intrinsic.Private[placedVertex]()
	bounds := scene.bounds.At(object)
	if position == placed.clip {
		bounds.Include(placed.world)
		return
	}
	// The function has moved the vertex after Place, so it could be anywhere on the screen.
	bounds.Include(sl.Splat[mgl32.Vec3](shading.Everywhere))
	bounds.Include(sl.Splat[mgl32.Vec3](-shading.Everywhere))
}

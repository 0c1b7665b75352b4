package renderer

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A NodeLight shines from a node of the world, along its -Z.
type NodeLight struct {
	*lit.Light
	Node int
}

// A clusterPass assigns the lights in view to the clusters that they may reach.
type clusterPass struct {
	kernel *compute.Kernel[clusterInputs]
	lights streamBuffer[shading.Light]
	masks  growBuffer[uint32]
}

// minIlluminance is the light on a surface at which a light without a range ends.
const minIlluminance = 0.004

func packLight(l *lit.Light, matrix shading.Affine) shading.Light {
	color := l.Color.Mul(l.Intensity)
	packed := shading.Light{
		Position:  matrix.Apply(mgl32.Vec4{3: 1}),
		Direction: shading.Normalize(matrix.Apply(mgl32.Vec4{2: -1})),
		Color:     color,
		ConeBias:  1,
	}
	if l.Kind != assets.DirectionalLight {
		distance := l.Range
		if distance > math.MaxFloat32 {
			distance = float32(math.Sqrt(float64(max(color[0], color[1], color[2], 0)) / minIlluminance))
		}
		packed.Range = max(distance, 1e-6) // zero would make it directional
	}
	if l.Kind == assets.SpotLight {
		cosInner, cosOuter := math.Cos(float64(l.InnerAngle)), math.Cos(float64(l.OuterAngle))
		packed.ConeScale = float32(1 / max(cosInner-cosOuter, 1e-3))
		packed.ConeBias = -float32(cosOuter) * packed.ConeScale
	}
	return packed
}

// shines reports whether a light gives any. One with a NaN or an infinity would spoil every pixel that it reaches.
func shines(l *shading.Light) bool {
	return l.Color != mgl32.Vec3{} && finite.All(l.Color[:]...) && finite.All(l.Position[:]...) &&
		finite.All(l.Direction[:]...) && finite.All(l.Range, l.ConeScale, l.ConeBias)
}

// gatherLights lists those in view, and spreads the clusters' depth slices over the distances that they reach.
func (r *Renderer) gatherLights(frame *shading.FrameConstants, near float32) {
	visible := r.clusters.lights.items[:0]
	near = max(near, minDistance) // an orthographic camera's can be zero or negative
	far := 2 * near
	for _, l := range r.World.Lights {
		l.FillDefaults()
		transform := r.World.transform(l.Node)
		light := packLight(l.Light, transform.Matrix)
		isDirectional := light.Range == 0
		inView := isDirectional || l.Range > 0 && frame.Frusta[0].Intersects(light.Position.Vec4(light.Range))
		if transform.Hidden == 0 && inView && shines(&light) {
			visible = append(visible, light)
			far = max(far, light.Range-frame.View.Row(2).Dot(light.Position.Vec4(1)))
		}
	}
	r.clusters.lights.items = visible
	near = max(near, far/500) // or most slices would be spent just in front of the camera
	frame.MaskWords = int32(len(visible)+31) / 32
	frame.SliceScale = (shading.ClusterSlices - 1) / float32(math.Log2(float64(far/near)))
	frame.SliceBias = -frame.SliceScale * float32(math.Log2(float64(near)))
}

func (r *Renderer) clusterLights(c *gpu.Commands, maskWords int) {
	p := &r.clusters
	p.lights.upload(r.device, c)
	p.masks.reserve(r.device, c, shading.Clusters*maskWords)
	if maskWords == 0 {
		return
	}
	p.kernel.Dispatch2D(c, shading.Clusters, maskWords, clusterInputs{
		frame:      r.frame.buffer,
		lights:     p.lights.buffer,
		masks:      p.masks.buffer,
		lightCount: len(p.lights.items),
	})
}

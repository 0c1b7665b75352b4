// Package lights is the pass that assigns the lights in view to the light clusters that they may reach.
package lights

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass lists lights on the host, and assigns them in a kernel.
type Pass struct {
	kernel    *compute.Kernel[clusterInputs]
	lights    buffer.Stream[shading.Light]
	masks     buffer.Growing[uint32]
	grid      buffer.Stream[uint32]
	atlas     atlasPacker
	brdfTable gpu.Image
}

// New compiles the pass, and computes the BRDF's table.
func New(b *frame.Builder) *Pass {
	const size = shading.BRDFTableSize
	p := &Pass{
		kernel:    frame.NewKernel(b, assignLights),
		brdfTable: b.Image(gpu.ImageConfig{Name: "BRDF table", Width: size, Height: size, Format: gpu.RGBA16F}),
	}
	if b.Err == nil {
		b.Check(compute.Run(b.Device, shaders.Compute(integrateBRDF), brdfTableInputs{table: p.brdfTable}, size, size))
	}
	return p
}

// Lights is what the pass gives.
type Lights struct {
	// Lighting lacks the shadow maps, the probes and the history.
	shading.Lighting
	Grid shading.LightGrid
	// Count is all of them, and Shadowed those that have a part of the atlas.
	Count, Shadowed int
}

// Run also fills in the frame's constants that describe the clusters and the atlas.
func (p *Pass) Run(f *frame.Frame) Lights {
	f.Commands.BeginGroup("lights")
	defer f.Commands.EndGroup()
	p.gather(f)
	p.atlas.pack(f, p.lights.Items)
	maskWords := int(f.Constants.MaskWords)
	p.lights.Upload(f.Recorder)
	p.masks.Reserve(f.Recorder, shading.Clusters*maskWords)
	p.kernel.Dispatch2D(f.Commands, shading.Clusters, maskWords, clusterInputs{
		frame:      f.Constants,
		lights:     p.lights.Buffer,
		masks:      p.masks.Buffer,
		lightCount: len(p.lights.Items),
	})
	sky := shading.PrivateOf(f.View.Look.Environment)
	lighting := shading.Lighting{
		Frame:        f.Constants,
		Lights:       p.lights.Buffer,
		ClusterMasks: p.masks.Buffer,
		Irradiance:   sky.Irradiance,
		Prefiltered:  sky.Prefiltered,
		BRDFTable:    p.brdfTable,
	}
	return Lights{Lighting: lighting, Grid: p.buildGrid(f), Count: len(p.lights.Items), Shadowed: len(p.atlas.lamps)}
}

// minIlluminance is the light on a surface at which a light without a range ends.
const minIlluminance = 0.004

// maxOneFaceAngle is the widest spot light whose shadow fits one map.
const maxOneFaceAngle = 1.05

// bounceReach is how far outside the view a lamp can end, in metres, and its light still bounce into it.
const bounceReach = 12

func packLight(l *lit.Light, matrix shading.Affine) shading.Light {
	color := l.Color.Mul(l.Intensity)
	packed := shading.Light{
		Position:  matrix.Apply(mgl32.Vec4{3: 1}),
		Direction: shading.Normalize(matrix.Apply(mgl32.Vec4{2: -1})),
		Color:     color,
		ConeBias:  1,
	}
	packed.MapOrigin = packed.Position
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
		if l.OuterAngle > 0 && l.OuterAngle < maxOneFaceAngle {
			packed.Spread = float32(math.Tan(float64(l.OuterAngle)))
		}
	}
	return packed
}

// shines reports whether a light gives any. One with a NaN or an infinity would spoil every pixel that it reaches.
func shines(l *shading.Light) bool {
	return l.Color != mgl32.Vec3{} && finite.All(l.Color[:]...) && finite.All(l.Position[:]...) &&
		finite.All(l.Direction[:]...) && finite.All(l.Range, l.ConeScale, l.ConeBias)
}

// gather lists the lights that count for the view, and spreads the clusters' depth slices over the distances that they reach.
func (p *Pass) gather(f *frame.Frame) {
	w, constants := f.World, &f.Constants
	var margin float32
	if f.Settings.Bounces {
		margin = bounceReach
	}
	visible := p.lights.Items[:0]
	p.atlas.lamps = p.atlas.lamps[:0]
	near := max(f.View.Camera.Near, frame.MinDistance) // an orthographic camera's can be zero or negative
	far := 2 * near
	for _, l := range w.Lights {
		l.FillDefaults()
		transform := w.Transform(l.Node)
		light := packLight(l.Light, transform.Matrix)
		isDirectional := light.Range == 0
		inView := isDirectional || l.Range > 0 && constants.Frustum.Intersects(light.Position.Vec4(light.Range+margin))
		if transform.Hidden != 0 || !inView || !shines(&light) {
			continue
		}
		switch {
		case l.NoShadow || f.View.Look.NoShadows:
		case isDirectional:
			light.ConeBias = 0
		default:
			p.atlas.lamps = append(p.atlas.lamps, lamp{index: len(visible), importance: importance(f, &light)})
		}
		visible = append(visible, light)
		far = max(far, light.Range-constants.View.Row(2).Dot(light.Position.Vec4(1)))
	}
	p.lights.Items = visible
	near = max(near, far/500) // or most slices would be spent just in front of the camera
	constants.MaskWords = int32(len(visible)+31) / 32
	constants.SliceScale = (shading.ClusterSlices - 1) / float32(math.Log2(float64(far/near)))
	constants.SliceBias = -constants.SliceScale * float32(math.Log2(float64(near)))
}

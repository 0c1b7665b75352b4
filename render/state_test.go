package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

// applyBlend is one channel of a blend equation, as Vulkan's specification describes it.
func applyBlend(e render.BlendEquation, src, dst mgl32.Vec4, channel int) float32 {
	s, d := src[channel], dst[channel]
	factors := map[render.BlendFactor]float32{
		render.FactorZero: 0, render.FactorOne: 1,
		render.FactorSrcColor: s, render.FactorOneMinusSrcColor: 1 - s, render.FactorDstColor: d, render.FactorOneMinusDstColor: 1 - d,
		render.FactorSrcAlpha: src[3], render.FactorOneMinusSrcAlpha: 1 - src[3], render.FactorDstAlpha: dst[3], render.FactorOneMinusDstAlpha: 1 - dst[3],
		render.FactorSrcAlphaSaturate: min(src[3], 1-dst[3]),
	}
	if channel == 3 {
		factors[render.FactorSrcAlphaSaturate] = 1
	}
	left, right := s*factors[e.Src], d*factors[e.Dst]
	if e.Src == 0 {
		left = s
	}
	return map[render.BlendOp]float32{
		render.BlendAdd: left + right, render.BlendSubtract: left - right, render.BlendReverseSubtract: right - left,
		render.BlendMin: min(s, d), render.BlendMax: max(s, d),
	}[e.Op]
}

// The fragment's colour and the pixel's, for the tests of blending.
var (
	blendSource      = mgl32.Vec4{0.2, 0.8, 0.6, 0.4}
	blendDestination = mgl32.Vec4{0.9, 0.3, 0.5, 0.7}
)

func wantBlended(t *testing.T, d *gpu.Device, config render.PipelineConfig, want mgl32.Vec4) {
	t.Helper()
	m, c := target(t, d, gpu.RGBA8, 1), Commands(d)
	tint := color.NRGBA{R: uint8(255 * blendSource[0]), G: uint8(255 * blendSource[1]), B: uint8(255 * blendSource[2]), A: uint8(255 * blendSource[3])}
	drawMesh(t, d, c, m, render.PassConfig{Clear: blendDestination}, config, quad(0, 4, 0, tint)...)
	Check(t, c.Submit())
	got := Must(gpu.ReadPixels[[4]uint8](d, m))(t)[0]
	for i := range want {
		if math.Abs(float64(got[i])-255*float64(mgl32.Clamp(want[i], 0, 1))) > 2 {
			t.Errorf("%+v: got %v, want %v", config, got, want.Mul(255))
			return
		}
	}
}

func TestBlendEquations(t *testing.T) {
	d := Open(t)
	equations := []render.BlendEquation{{Op: render.BlendMin}, {Op: render.BlendMax}, {Dst: render.FactorSrcColor}, {Src: render.FactorDstAlpha}}
	for f := render.FactorZero; f <= render.FactorSrcAlphaSaturate; f++ {
		equations = append(equations, render.BlendEquation{Src: f, Dst: 1 + (f+3)%render.FactorSrcAlphaSaturate, Op: render.BlendOp(f % 3)})
	}
	for i, colorBlend := range equations {
		config := render.PipelineConfig{ColorBlend: colorBlend, AlphaBlend: equations[(i+1)%len(equations)]}
		var want mgl32.Vec4
		for channel := range 3 {
			want[channel] = applyBlend(config.ColorBlend, blendSource, blendDestination, channel)
		}
		want[3] = applyBlend(config.AlphaBlend, blendSource, blendDestination, 3)
		wantBlended(t, d, config, want)
	}
}

func TestAnEquationReplacesHalfOfABlendMode(t *testing.T) {
	d := Open(t)
	keep := render.BlendEquation{Src: render.FactorZero, Dst: render.FactorOne}
	wantBlended(t, d, render.PipelineConfig{Blend: render.Multiply, AlphaBlend: keep}, mgl32.Vec4{0.18, 0.24, 0.3, 0.7})
	wantBlended(t, d, render.PipelineConfig{Blend: render.Multiply, ColorBlend: keep}, mgl32.Vec4{0.9, 0.3, 0.5, 0.28})
	wantBlended(t, d, render.PipelineConfig{ColorBlend: keep}, mgl32.Vec4{0.9, 0.3, 0.5, 0.4})
}

func TestColorMasks(t *testing.T) {
	d := Open(t)
	for mask, want := range map[render.ColorMask]mgl32.Vec4{
		0:                                     blendSource,
		render.WriteRed:                       {0.2, 0.3, 0.5, 0.7},
		render.WriteBlue:                      {0.9, 0.3, 0.6, 0.7},
		render.WriteGreen | render.WriteAlpha: {0.9, 0.8, 0.5, 0.4},
		render.WriteNoColor:                   blendDestination,
	} {
		wantBlended(t, d, render.PipelineConfig{ColorMask: mask}, want)
	}
	wantBlended(t, d, render.PipelineConfig{Blend: render.Multiply, ColorMask: render.WriteGreen}, mgl32.Vec4{0.9, 0.24, 0.5, 0.7})

	// An integer target is masked, though it is never blended, and depth is written whatever the mask.
	ids := Pipeline[struct{}](t, d, FullScreen, `layout(location = 0) out uint id; void main() { id = 9; }`, render.PipelineConfig{ColorMask: render.WriteNoColor})
	m, depth, c := target(t, d, gpu.R32U, 1), target(t, d, gpu.Depth32F, 1), Commands(d)
	pass := render.Begin(c, m, render.PassConfig{Clear: mgl32.Vec4{7}, Depth: depth})
	ids.Draw(pass, 3, struct{}{})
	pass.End()
	wantDepths(t, d, c, depth, 0.5, 0.5, 0.5, 0.5)
	WantEqual(t, Must(gpu.ReadPixels[uint32](d, m))(t)[:1], []uint32{7})
}

func TestBlendingByAnAlphaThatIsNotThere(t *testing.T) {
	d := Open(t)
	m := target(t, d, gpu.RGBA8, 1)
	prepare := func(config render.PipelineConfig) error {
		return Pipeline[struct{}](t, d, FullScreen, `layout(location = 0) out vec3 pixel; void main() { pixel = vec3(1); }`, config).Prepare(m, render.PassConfig{})
	}
	WantError(t, prepare(render.PipelineConfig{ColorBlend: render.BlendEquation{Src: render.FactorSrcAlpha}}), "blending needs its alpha")
	Check(t, prepare(render.PipelineConfig{ColorBlend: render.BlendEquation{Src: render.FactorDstAlpha}}))
	Check(t, prepare(render.PipelineConfig{Blend: render.Alpha, ColorMask: render.WriteNoColor}))
}

func TestDepthBias(t *testing.T) {
	d := Open(t)
	// From left to right the depth rises from 0.5625 to 0.8125, by 1/16 a pixel. Floats of that size are 2^-24 apart.
	ramp := quad(0, 4, 0, red)
	for i := range ramp {
		ramp[i].Position[2] = 0.6875 + ramp[i].Position[0]/8
	}
	depth, c := target(t, d, gpu.Depth32F, 1), Commands(d)
	for bias, added := range map[render.DepthBias]float32{
		{}:                               0,
		{Constant: 1 << 14}:              1.0 / 1024,
		{Constant: -1 << 14}:             -1.0 / 1024,
		{Slope: 2}:                       1.0 / 8,
		{Constant: 1 << 14, Slope: -0.5}: 1.0/1024 - 1.0/32,
		{Slope: 2, Clamp: 0.01}:          0.01,
		{Slope: -2, Clamp: -0.01}:        -0.01,
		{Slope: 1, Clamp: 0.5}:           1.0 / 16,
	} {
		drawMesh(t, d, c, gpu.Image{}, render.PassConfig{Depth: depth}, render.PipelineConfig{DepthBias: bias}, ramp...)
		Check(t, c.Submit())
		for x, got := range Must(gpu.ReadPixels[float32](d, depth))(t)[:4] {
			if want := 0.5625 + (float32(x)+0.5)/16 + added; math.Abs(float64(got-want)) > 1e-6 {
				t.Errorf("%+v: column %d has depth %v, want %v", bias, x, got, want)
			}
		}
	}
}

func TestAPositiveBiasPullsNearer(t *testing.T) {
	onBothStencilFormats(t, func(t *testing.T, d *gpu.Device) {
		m, depth, c := target(t, d, gpu.RGBA8, 1), target(t, d, gpu.DepthStencil, 1), Commands(d)
		for constant, want := range map[float32]string{4: "RRRR", -4: "GGGG"} {
			drawMesh(t, d, c, m, render.PassConfig{Depth: depth}, render.PipelineConfig{DepthBias: render.DepthBias{Constant: constant}}, quad(0, 4, 0.6, red)...)
			drawMesh(t, d, c, m, render.PassConfig{Keep: true, Depth: depth, KeepDepth: true}, render.PipelineConfig{}, quad(0, 4, 0.6, green)...)
			wantPicture(t, d, c, m, want)
		}
	})
}

func TestBadPipelineState(t *testing.T) {
	d := OpenMinimal(t)
	for config, want := range map[render.PipelineConfig]string{
		{Stencil: render.Stencil{Pass: 8}}:                                             "PipelineConfig.Stencil is",
		{BackStencil: render.Stencil{Compare: 8}}:                                      "PipelineConfig.BackStencil is",
		{ColorBlend: render.BlendEquation{Dst: 12}}:                                    "PipelineConfig.ColorBlend is",
		{AlphaBlend: render.BlendEquation{Op: 5}}:                                      "PipelineConfig.AlphaBlend is",
		{ColorBlend: render.BlendEquation{Src: render.FactorOne, Op: render.BlendMax}}: "would ignore",
		{ColorMask: render.WriteNoColor | render.WriteRed}:                             "WriteNoColor alone",
		{DepthBias: render.DepthBias{Slope: float32(math.NaN())}}:                      "must be finite",
		{DepthBias: render.DepthBias{Constant: 1}, Primitive: render.Lines}:            "only to triangles",
		{DepthBias: render.DepthBias{Slope: -1, Clamp: 0.1}}:                           "give it the sign of the bias",
		{DepthBias: render.DepthBias{Slope: 1, Clamp: -0.1}}:                           "give it the sign of the bias",
		{DepthBias: render.DepthBias{Slope: 1, Clamp: 0.1}}:                            "has a Clamp, which " + d.Info().Name + " lacks",
	} {
		WantError(t, Err(render.NewPipeline(d, meshProgram(t), config)), want)
	}
}

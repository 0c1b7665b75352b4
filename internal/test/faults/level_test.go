package faults_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A level is something to load, draw and close.
type level interface {
	// load may fail half way, and then Close frees that half.
	load(*gpu.Device) error
	draw(*engine.Frame)
	// check says what is wrong with a picture of it.
	check(*image.NRGBA) error
	io.Closer
}

// owner closes what its constructors made, and keeps the first one's error.
type owner struct {
	owned []io.Closer
	err   error
}

func own[T io.Closer](o *owner, construct func() (T, error)) (made T) {
	if o.err == nil {
		made, o.err = construct()
		if o.err == nil {
			o.owned = append(o.owned, made)
		}
	}
	return made
}

func (o *owner) Close() (err error) {
	for _, each := range slices.Backward(o.owned) {
		err = errors.Join(err, each.Close())
	}
	*o = owner{}
	return err
}

// A plainLevel has a kernel feed a draw, with a canvas over that.
type plainLevel struct {
	owner
	backdrop
	kernel   *compute.Kernel[numbers]
	pipeline *render.Pipeline[backdrop]
	canvas   *canvas.Canvas
	readback gpu.Readback[float32]
}

func solid(side int, c color.NRGBA) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(m, m.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return m
}

var (
	green, blue = color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
	// backdropColor has the red of a linear half.
	backdropColor = color.NRGBA{188, 255, 0, 255}
)

func (l *plainLevel) load(d *gpu.Device) error {
	o := &l.owner
	o.owned = append(o.owned, &l.readback)
	l.Values = own(o, func() (gpu.Buffer[float32], error) { return gpu.NewBufferFrom(d, []float32{1}, gpu.BufferConfig{}) })
	l.Texture = own(o, func() (gpu.Image, error) { return compute.NewTexture(d, solid(4, green), compute.TextureConfig{}) })
	l.kernel = own(o, func() (*compute.Kernel[numbers], error) { return compute.NewKernel(d, shaders.Compute(double)) })
	l.pipeline = own(o, func() (*render.Pipeline[backdrop], error) {
		return render.NewPipeline(d, shaders.Stages(cover, tint), render.PipelineConfig{})
	})
	l.canvas = own(o, func() (*canvas.Canvas, error) { return canvas.New(d) })
	if o.err != nil {
		return o.err
	}
	onHost := []float32{21}
	if err := l.kernel.Run(numbers{sl.BufferOf(onHost)}, 1); err != nil || onHost[0] == 42 {
		return err
	}
	return fmt.Errorf("twice 21 is %v", onHost[0])
}

func (l *plainLevel) draw(f *engine.Frame) {
	gpu.Write(f.Commands, l.Values, []float32{0.25})
	l.kernel.Dispatch(f.Commands, 1, numbers{l.Values})
	for ok := true; ok; {
		_, ok = l.readback.Poll()
	}
	l.readback.Request(f.Commands, l.Values)
	pass := render.Begin(f.Commands, f.Screen, render.PassConfig{})
	l.pipeline.Draw(pass, 3, l.backdrop)
	pass.End()
	l.canvas.Sprite(&canvas.Sprite{Image: l.Texture, Position: mgl32.Vec2{56, 8}, Size: mgl32.Vec2{8, 8}})
	l.canvas.Text("█", mgl32.Vec2{}, canvas.TextStyle{Font: canvas.Mono(), Size: 24, Color: mgl32.Vec4{0, 0, 1, 1}})
	l.canvas.Render(f.Commands, f.Screen)
}

func (l *plainLevel) check(m *image.NRGBA) error {
	return errors.Join(wantPixel(m, 40, 40, backdropColor), wantPixel(m, 56, 8, green), wantPixel(m, 7, 12, blue))
}

func wantPixel(m *image.NRGBA, x, y int, want color.NRGBA) error {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 } // encoding sRGB may round either way
	if got := m.NRGBAAt(x, y); !near(got.R, want.R) || !near(got.G, want.G) || !near(got.B, want.B) {
		return fmt.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
	}
	return nil
}

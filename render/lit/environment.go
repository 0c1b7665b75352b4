package lit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// An Environment is a sky, and the light that it gives.
type Environment struct {
	sky, diffuse, specular gpu.Image
	// scale is what the images have been divided by, so that a sun fits in half floats.
	scale float32
	// lacksSun reports a sky into which the Look's sun is drawn.
	lacksSun bool
}

// A Sky is three colours, which blend. Any that is zero is that of a clear day.
type Sky struct {
	Zenith, Horizon, Ground mgl32.Vec3
	// NoDefaults makes a zero colour black. Set it where the colours are worked out, as in a fade to night.
	NoDefaults bool
}

var clearDay = Sky{Zenith: mgl32.Vec3{0.1, 0.245, 0.53}, Horizon: mgl32.Vec3{0.56, 0.66, 0.75}, Ground: mgl32.Vec3{0.2, 0.19, 0.17}}

// NewSky makes the environment of a plain sky. It shows the sun of the Look that it is in.
func NewSky(d *gpu.Device, sky Sky) (*Environment, error) {
	if !sky.NoDefaults {
		sky.Zenith = cmp.Or(sky.Zenith, clearDay.Zenith)
		sky.Horizon = cmp.Or(sky.Horizon, clearDay.Horizon)
		sky.Ground = cmp.Or(sky.Ground, clearDay.Ground)
	}
	const height = 128
	panorama := &assets.HDR{Width: 1, Height: height, Pix: make([]mgl32.Vec3, height)}
	for row := range panorama.Pix {
		up, far, sharpness := float32(math.Cos(math.Pi*(float64(row)+0.5)/height)), sky.Zenith, float32(4.5)
		if up < 0 {
			far, sharpness = sky.Ground, 7
		}
		panorama.Pix[row] = sl.Mix(far, sky.Horizon, sl.Exp(-sharpness*sl.Abs(up)))
	}
	e, err := NewEnvironment(d, panorama)
	if err == nil {
		e.lacksSun = true
	}
	return e, err
}

// LoadEnvironment is NewEnvironment for a Radiance HDR file.
func LoadEnvironment(d *gpu.Device, fsys fs.FS, name string) (*Environment, error) {
	picture, err := assets.LoadImage(fsys, name, assets.Limits{ImageSize: d.Info().Limits.ImageSize})
	if err != nil {
		return nil, err
	}
	panorama, isHDR := picture.(*assets.HDR)
	if !isHDR {
		return nil, fmt.Errorf("%s is not a Radiance HDR file, and so does not say how bright its sky is", termtext.Line(name))
	}
	return NewEnvironment(d, panorama)
}

// NewEnvironment makes one of an equirectangular panorama, whose middle lies towards -Z. If that has a sun, set Look.NoSun, or aim the Look's at it.
func NewEnvironment(d *gpu.Device, panorama *assets.HDR) (*Environment, error) {
	if panorama == nil || min(panorama.Width, panorama.Height) < 1 || len(panorama.Pix) != panorama.Width*panorama.Height {
		return nil, errors.New("the panorama does not have Width times Height pixels")
	}
	side := min(max(1<<bits.Len(uint(max(panorama.Height/2-1, 0))), 64), 1024)
	e, halves := &Environment{}, make([][4]uint16, len(panorama.Pix))
	e.scale = toHalves(halves, panorama.Pix)
	cube := func(name string, side, mips int) (gpu.Image, error) {
		return gpu.NewImage(d, gpu.ImageConfig{Name: name, Width: side, Height: side, Cube: true, Format: gpu.RGBA16F, Mips: mips})
	}
	flat, err := gpu.NewImage(d, gpu.ImageConfig{
		Name: "panorama", Width: panorama.Width, Height: panorama.Height, Format: gpu.RGBA16F, Sampler: gpu.Sampler{WrapV: gpu.ClampToEdge},
	})
	if err != nil {
		return nil, err
	}
	defer closeAll(flat)
	var errs [3]error
	e.sky, errs[0] = cube("sky", side, gpu.AllMips)
	e.diffuse, errs[1] = cube("sky's diffuse light", 16, 1)
	e.specular, errs[2] = cube("sky's specular light", min(2*side, 256), specularLevels)
	if err = errors.Join(errs[:]...); err == nil {
		err = e.filter(d, flat, halves)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// toHalves returns the scale. That is bounded, since the rest of the sky must stay above the least half float.
func toHalves(halves [][4]uint16, pixels []mgl32.Vec3) (scale float32) {
	const greatestScale = 1024
	scale = 1
	for _, p := range pixels {
		for _, x := range p {
			if x > scale*brightest {
				scale = min(x/brightest, greatestScale)
			}
		}
	}
	for i, p := range pixels {
		for channel, x := range p.Mul(1 / scale).Vec4(1) {
			if x > 0 {
				halves[i][channel] = float16.Fromfloat32(min(x, brightest)).Bits()
			}
		}
	}
	return scale
}

func (e *Environment) filter(d *gpu.Device, panorama gpu.Image, pixels [][4]uint16) (err error) {
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	var kernels [3]*compute.Kernel[filtering]
	for i, function := range []func(sl.Thread, filtering){unwrap, average, blur} {
		if kernels[i], err = compute.NewKernel(d, shaders.Compute(function)); err != nil {
			return err
		}
		defer closeAll(kernels[i])
	}
	run := func(k *compute.Kernel[filtering], in filtering) {
		side, _ := in.to.Size()
		k.Dispatch3D(c, side, side, 6, in)
	}
	gpu.WritePixels(c, panorama, pixels)
	run(kernels[0], filtering{from: panorama, to: e.sky})
	compute.GenerateMips(c, e.sky, compute.AverageChannels)
	run(kernels[1], filtering{from: e.sky, to: e.diffuse})
	for level := range specularLevels {
		run(kernels[2], filtering{e.sky, e.specular.Mip(level), float32(level) / (specularLevels - 1)})
	}
	return c.Submit()
}

// Close frees the environment once no recorded or running work uses it.
func (e *Environment) Close() error {
	return errors.Join(e.sky.Close(), e.diffuse.Close(), e.specular.Close())
}

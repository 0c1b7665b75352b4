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
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/internal/termtext"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// An Environment is a skybox, and the image-based lighting that it gives.
type Environment struct{ privateMaps }

type privateMaps = shading.Private[shading.EnvironmentMaps]

func (e *Environment) maps() *shading.EnvironmentMaps { return shading.PrivateOf(&e.privateMaps) }

// A Sky is a gradient of three colours. Any that is zero is that of a clear day.
type Sky struct {
	Zenith, Horizon, Ground mgl32.Vec3
	// NoDefaults makes a zero colour black. Set it where the colours are worked out, as in a fade to night.
	NoDefaults bool
}

var clearDay = Sky{
	Zenith:  mgl32.Vec3{0.1, 0.245, 0.53},
	Horizon: mgl32.Vec3{0.56, 0.66, 0.75},
	Ground:  mgl32.Vec3{0.2, 0.19, 0.17},
}

// NewSky makes the environment of a gradient sky. It shows the sun of the Look that it is in.
func NewSky(d *gpu.Device, sky Sky) (*Environment, error) {
	if !sky.NoDefaults {
		sky.Zenith = cmp.Or(sky.Zenith, clearDay.Zenith)
		sky.Horizon = cmp.Or(sky.Horizon, clearDay.Horizon)
		sky.Ground = cmp.Or(sky.Ground, clearDay.Ground)
	}
	const height = 128
	panorama := &assets.HDR{Width: 1, Height: height, Pix: make([]mgl32.Vec3, height)}
	for row := range panorama.Pix {
		y := float32(math.Cos(math.Pi * (float64(row) + 0.5) / height))
		if y >= 0 {
			panorama.Pix[row] = sl.Mix(sky.Zenith, sky.Horizon, sl.Exp(-4.5*y))
		} else {
			panorama.Pix[row] = sl.Mix(sky.Ground, sky.Horizon, sl.Exp(7*y))
		}
	}
	e, err := NewEnvironment(d, panorama)
	if err != nil {
		return nil, err
	}
	e.maps().NeedsSunDisc = true
	return e, nil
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
	e := new(Environment)
	maps := e.maps()
	maps.Scale = halfFloatScale(panorama.Pix)

	// A face spans half of the panorama's height. That is rounded up to a power of two.
	size := min(max(1<<bits.Len(uint(max(panorama.Height/2-1, 0))), 64), 1024)
	newCube := func(name string, size, mips int) (gpu.Image, error) {
		return gpu.NewImage(d, gpu.ImageConfig{Name: name, Width: size, Height: size, Cube: true, Format: gpu.RGBA16F, Mips: mips})
	}
	var errs [3]error
	maps.Sky, errs[0] = newCube("sky", size, gpu.AllMips)
	maps.Irradiance, errs[1] = newCube("irradiance map", 16, 1)
	maps.Prefiltered, errs[2] = newCube("prefiltered environment map", min(2*size, 256), shading.PrefilteredLevels)
	err := errors.Join(errs[:]...)
	if err == nil {
		err = bake(d, panorama, maps)
	}
	if err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// halfFloatScale returns what the pixels must be divided by to fit in half floats.
// It is bounded, since the rest of the sky must stay above the least half float.
func halfFloatScale(pixels []mgl32.Vec3) float32 {
	const maxScale = 1024
	scale := float32(1)
	for _, p := range pixels {
		for _, x := range p {
			if x > scale*shading.MaxRadiance {
				scale = min(x/shading.MaxRadiance, maxScale)
			}
		}
	}
	return scale
}

// toHalfFloats turns negative numbers and NaNs into zero.
func toHalfFloats(pixels []mgl32.Vec3, scale float32) [][4]uint16 {
	halves := make([][4]uint16, len(pixels))
	for i, p := range pixels {
		for channel, x := range p.Mul(1 / scale).Vec4(1) {
			if x > 0 {
				halves[i][channel] = float16.Fromfloat32(min(x, shading.MaxRadiance)).Bits()
			}
		}
	}
	return halves
}

// bake fills the cube maps from the panorama.
func bake(d *gpu.Device, panorama *assets.HDR, maps *shading.EnvironmentMaps) error {
	temporary := d.Scope()
	defer func() { _ = temporary.Close() }() // the submission keeps what it uses
	equirect, err := gpu.NewImage(temporary, gpu.ImageConfig{
		Name:    "panorama",
		Width:   panorama.Width,
		Height:  panorama.Height,
		Format:  gpu.RGBA16F,
		Sampler: gpu.Sampler{WrapV: gpu.ClampToEdge},
	})
	toCube, err1 := compute.NewKernel(temporary, shaders.Compute(equirectToCube))
	irradiance, err2 := compute.NewKernel(temporary, shaders.Compute(convolveIrradiance))
	prefilter, err3 := compute.NewKernel(temporary, shaders.Compute(prefilterSpecular))
	if err := cmp.Or(err, err1, err2, err3); err != nil {
		return err
	}

	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	dispatch := func(k *compute.Kernel[filterInputs], in filterInputs) {
		size, _ := in.target.Size()
		k.Dispatch3D(c, size, size, 6, in)
	}
	gpu.WritePixels(c, equirect, toHalfFloats(panorama.Pix, maps.Scale))
	dispatch(toCube, filterInputs{source: equirect, target: maps.Sky})
	compute.GenerateMips(c, maps.Sky, compute.AverageChannels)
	dispatch(irradiance, filterInputs{source: maps.Sky, target: maps.Irradiance})
	for level := range shading.PrefilteredLevels {
		roughness := float32(level) / (shading.PrefilteredLevels - 1)
		dispatch(prefilter, filterInputs{source: maps.Sky, target: maps.Prefiltered.Mip(level), roughness: roughness})
	}
	return c.Submit()
}

// Close frees the environment once no recorded or running work uses it.
func (e *Environment) Close() error {
	maps := e.maps()
	return errors.Join(maps.Sky.Close(), maps.Irradiance.Close(), maps.Prefiltered.Close())
}

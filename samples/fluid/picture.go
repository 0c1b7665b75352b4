package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Picture is the inputs of the kernels that draw.
type Picture struct {
	Particles gpu.Array[Particle]
	Cells     gpu.Array[Cell]
	Grid      Grid
	Ball      Ball
	Volume    Volume
	// Photons sums the sunlight on the floor around the tank, and Caustics is the same, smoothed. Both have MapSize texels.
	Photons  gpu.Buffer[float32]
	Caustics gpu.Image
	MapSize  [2]int32
	// Spray sums how much of each pixel drops cover, in units of 1/sprayScale.
	Spray, Screen gpu.Image
	Camera        Camera
}

// FillVolume writes a cell's texel. It blurs the density a little, so that single particles do not show as bumps.
//
//scoria:group 32, 2, 2
func FillVolume(t sl.Thread, in Picture) {
	cell := Coord{int32(t.X), int32(t.Y), int32(t.Z)}
	weights := splineWeights(mgl32.Vec3{})
	var density, foam float32
	for n := range int32(27) {
		index, _ := in.Grid.neighbour(cell, Coord{n%3 - 1, n/3%3 - 1, n/9 - 1})
		density += weights[n%3][0] * weights[n/3%3][1] * weights[n/9][2] * in.Cells.At(index).Density
	}
	for l := in.Cells.At(in.Grid.index(cell)).First; l != 0; {
		p := in.Particles.At(l.index())
		foam += p.Foam / particlesPerCell
		l = p.Next
	}
	in.Volume.Texture.Store3D(t.X, t.Y, t.Z, mgl32.Vec4{density, foam, 0, 0})
}

const sprayScale = 256

// SplatSpray draws foam, and particles that are too few to make a surface, as small drops.
func SplatSpray(t sl.Thread, in Picture) {
	const faint = 0.02
	p := in.Particles.At(t.X)
	position := p.Position.Mul(in.Volume.CellSize)
	alone := sl.Smoothstep(0.7*surfaceDensity, 0.2*surfaceDensity, in.Volume.density(position))
	opacity := sl.Max(alone, p.Foam*p.Foam/2)
	toEye := ray{origin: position, direction: in.Camera.Eye.Sub(position).Normalize()}
	if opacity < faint || toEye.toBall(in.Ball) < far {
		return
	}
	// A drop fades behind water, where refraction would show it somewhere else.
	_, toWall := toEye.throughTank()
	for distance := in.Volume.CellSize; distance < toWall; distance += 2 * in.Volume.CellSize {
		opacity *= 1 - 0.7*sl.Smoothstep(surfaceDensity, 1, in.Volume.density(toEye.at(distance)))
		if opacity < faint {
			return
		}
	}
	const radiusInCells, maxRadius = 0.08, 0.005 // the second in metres
	center, pixelsPerMetre := in.Camera.project(position)
	splat(in.Spray, center, pixelsPerMetre*sl.Min(radiusInCells*in.Volume.CellSize, maxRadius), opacity)
}

// splat adds a disc to the spray. One that is smaller than a pixel becomes fainter instead.
func splat(spray gpu.Image, center mgl32.Vec2, radius, opacity float32) {
	reach := sl.Max(radius+0.5, 1)
	opacity *= sl.Min(4*radius*radius, 1)
	width, height := spray.Size()
	for y := max(int32(center[1]-reach), 0); y <= min(int32(center[1]+reach), int32(height-1)); y++ {
		for x := max(int32(center[0]-reach), 0); x <= min(int32(center[0]+reach), int32(width-1)); x++ {
			cover := sl.Min(reach-sl.Distance(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}, center), 1)
			if cover > 0 {
				sl.AtomicAdd(spray.AtUint(int(x), int(y)), uint32(sprayScale*opacity*cover))
			}
		}
	}
}

// raysPerPixel smooths edges. For a fast GPU, newRenderer compiles Shade with a greater value.
const raysPerPixel = 1

// Shade traces a pixel's rays.
//
//scoria:group 8, 8
func Shade(t sl.Thread, in Picture) {
	var color mgl32.Vec3
	for i := range int32(raysPerPixel) {
		// The golden ratio spreads any number of rays over the pixel.
		within := mgl32.Vec2{(float32(i) + 0.5) / raysPerPixel, sl.Fract(0.5 + math.Phi*float32(i))}
		r := in.Camera.ray(mgl32.Vec2{float32(t.X), float32(t.Y)}.Add(within))
		p := in.Volume.trace(r, in.Ball)
		light := p.light.Add(sl.Mul(p.throughput, in.surroundings(p.ray)))
		if p.reflectance > 0 {
			light = light.Add(in.surroundings(p.reflection).Mul(p.reflectance))
		}
		if seesEdge(r, p) {
			light = sl.Mix(light, glassColor, 0.5)
		}
		color = color.Add(toneMap(light))
	}
	spray := 1 - sl.Exp(-float32(in.Spray.LoadUint(t.X, t.Y))/sprayScale)
	color = sl.Mix(color.Mul(1.0/raysPerPixel), toneMap(foamColor.Mul(1.5)), spray)
	in.Screen.Store(t.X, t.Y, color.Vec4(1))
}

var glassColor = mgl32.Vec3{0.25, 0.5, 0.5}

// seesEdge reports whether a ray, which took a path, passes where two of the tank's panes meet.
// The far edges show only where neither water nor the ball was in the way.
func seesEdge(r ray, p path) bool {
	enter, leave := r.throughTank()
	exit := r.at(leave)
	return enter < leave && (onEdge(r.at(enter)) || onEdge(exit) && sl.Distance(p.origin, exit) < nudge)
}

func onEdge(p mgl32.Vec3) bool {
	const thickness = 0.012
	near := sl.Step(-thickness, sl.Max(p.Mul(-1), p.Sub(tankSize())))
	return near[0]+near[1]+near[2] >= 2
}

// toneMap brings any brightness below 1, with some contrast in the shadows.
func toneMap(light mgl32.Vec3) mgl32.Vec3 {
	return sl.Pow(sl.Offset(sl.Exp(light.Mul(-1.5)).Mul(-1), 1.0001), 1.3)
}

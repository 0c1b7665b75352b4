package sl_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

const draws = 200_000

// wantMoments takes the first number of each stream, as a kernel's threads do.
func wantMoments(t *testing.T, name string, mean, variance float64, draw func(*sl.Rand) float32) {
	var sum, squares, withNeighbour, previous float64
	for stream := range draws {
		r := sl.NewRand(stream, 7)
		x := float64(draw(&r)) - mean
		sum, squares, withNeighbour, previous = sum+x, squares+x*x, withNeighbour+x*previous, x
	}
	if math.Abs(sum/draws) > 0.01*math.Sqrt(variance) || math.Abs(squares/draws/variance-1) > 0.02 || math.Abs(withNeighbour/squares) > 0.01 {
		t.Errorf("%s: the mean is off by %v, the variance is %v, and neighbours correlate by %v", name, sum/draws, squares/draws, withNeighbour/squares)
	}
}

func TestRandomNumbersHaveTheirDistributions(t *testing.T) {
	wantMoments(t, "Float32", 0.5, 1.0/12, (*sl.Rand).Float32)
	wantMoments(t, "Between", 1, 3, func(r *sl.Rand) float32 { return r.Between(-2, 4) })
	wantMoments(t, "Normal", 0, 1, (*sl.Rand).Normal)
	wantMoments(t, "two in a row", 0, 1.0/6, func(r *sl.Rand) float32 { return r.Float32() - r.Float32() })
	for axis := range 3 {
		wantMoments(t, "Direction", 0, 1.0/3, func(r *sl.Rand) float32 { return r.Direction()[axis] })
	}
}

func TestNoiseIsSmoothBoundedAndNotFlat(t *testing.T) {
	for name, noise := range map[string]func(mgl32.Vec3) float32{
		"Noise2": func(p mgl32.Vec3) float32 { return sl.Noise2(p.Vec2()) }, "Noise3": sl.Noise3,
		"FractalNoise": func(p mgl32.Vec3) float32 { return sl.FractalNoise(p, 3) },
	} {
		r := sl.NewRand(0, 0)
		var most, steepest float32
		for range draws {
			p := r.Direction().Mul(r.Between(0, 20))
			most, steepest = max(most, sl.Abs(noise(p))), max(steepest, sl.Abs(noise(p.Add(r.Direction().Mul(0.01)))-noise(p))/0.01)
		}
		if most < 0.3 || most > 1 || steepest > 4 {
			t.Errorf("%s reaches %v, with slopes of up to %v", name, most, steepest)
		}
	}
}

func TestFunctionsHaveTheirTextbookValues(t *testing.T) {
	up, ray := mgl32.Vec2{0, 1}, mgl32.Vec2{0.6, -0.8}
	for i, pair := range [][2]float32{
		{sl.Smoothstep[float32](2, 6, 3), 0.15625}, {sl.Smoothstep[float32](6, 2, 1), 1}, {sl.Mod[float32](-1, 3), 2}, {sl.Fract[float32](-0.25), 0.75},
		{sl.Tanh[float32](0.5), 0.462117}, {sl.Distance(up, ray), 1.897367}, {sl.Reflect(ray, up)[1], 0.8}, {sl.Rotate(up, math.Pi/2)[0], -1},
		{sl.Refract(ray, up, 0.5)[0], 0.3}, {sl.Refract(ray, up, 0.5).Len(), 1}, {sl.Refract(ray, up, 2).Len(), 0}, // Snell's law
		{sl.ToSRGB(mgl32.Vec3{0.5})[0], 0.735357}, {sl.FromSRGB(mgl32.Vec3{0.02})[0], 0.001548},
	} {
		if !(sl.Abs(pair[0]-pair[1]) < 1e-5) {
			t.Errorf("case %d is %v, want %v", i, pair[0], pair[1])
		}
	}
}

package typeset

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A gradientPosition gives a point's place on a colour line, or false where the gradient paints nothing.
type gradientPosition func(mgl32.Vec2) (float32, bool)

// gradient returns the colours of the pixels in the clip's bounds.
func (p *painter) gradient(line tables.ColorLine, s paintState, position gradientPosition) *image.RGBA {
	m := image.NewRGBA(s.bounds)
	if len(line.ColorStops) == 0 {
		return m
	}
	line.ColorStops = slices.SortedStableFunc(slices.Values(line.ColorStops), func(a, b tables.ColorStop) int {
		return cmp.Compare(a.StopOffset, b.StopOffset)
	})
	fromPixels := s.toPixels.Inv()
	for y := s.bounds.Min.Y; y < s.bounds.Max.Y; y++ {
		for x := s.bounds.Min.X; x < s.bounds.Max.X; x++ {
			if t, painted := position(transform(fromPixels, float32(x)+0.5, float32(y)+0.5)); painted {
				m.SetRGBA(x, y, toRGBA(p.colorAt(line, t)))
			}
		}
	}
	return m
}

func (p *painter) colorAt(line tables.ColorLine, t float32) mgl32.Vec4 {
	stops := line.ColorStops
	colorOf := func(stop tables.ColorStop) mgl32.Vec4 { return p.color(stop.PaletteIndex, fraction(stop.Alpha)) }
	first := fraction(stops[0].StopOffset)
	if length := fraction(stops[len(stops)-1].StopOffset) - first; length > 0 {
		turns := float64((t - first) / length)
		switch line.Extend {
		case tables.ExtendRepeat:
			t = first + length*float32(turns-math.Floor(turns))
		case tables.ExtendReflect:
			t = first + length*float32(math.Abs(math.Remainder(turns, 2)))
		}
	}
	if t <= first {
		return colorOf(stops[0])
	}
	for i := 1; i < len(stops); i++ {
		if from, to := fraction(stops[i-1].StopOffset), fraction(stops[i].StopOffset); t < to {
			weight := (t - from) / (to - from)
			return colorOf(stops[i-1]).Mul(1 - weight).Add(colorOf(stops[i]).Mul(weight))
		}
	}
	return colorOf(stops[len(stops)-1])
}

// linearPosition is 0 at the first point and 1 at the second, and is constant along the line from the first to the third.
func linearPosition(g tables.PaintLinearGradient) gradientPosition {
	origin := point(g.X0, g.Y0)
	along := point(g.X2, g.Y2).Sub(origin)
	normal := mgl32.Vec2{along[1], -along[0]}
	length := point(g.X1, g.Y1).Sub(origin).Dot(normal)
	return func(at mgl32.Vec2) (float32, bool) { return at.Sub(origin).Dot(normal) / length, length != 0 }
}

// radialPosition is the last of the circles between the two given ones, and beyond, that passes through a point.
func radialPosition(g tables.PaintRadialGradient) gradientPosition {
	center, radius := point(g.X0, g.Y0), float64(g.Radius0)
	motion, growth := point(g.X1, g.Y1).Sub(center), float64(g.Radius1)-radius
	a := float64(motion.LenSqr()) - growth*growth
	return func(at mgl32.Vec2) (float32, bool) {
		// The circle at t passes through the point where a t² - 2 b t + c = 0.
		at = at.Sub(center)
		b := float64(at.Dot(motion)) + radius*growth
		c := float64(at.LenSqr()) - radius*radius
		roots := [2]float64{c / (2 * b), c / (2 * b)}
		if a != 0 {
			spread := math.Sqrt(b*b-a*c) / math.Abs(a)
			roots = [2]float64{b/a + spread, b/a - spread}
		}
		for _, t := range roots {
			if radius+t*growth >= 0 { // which no NaN is
				return float32(t), true
			}
		}
		return 0, false
	}
}

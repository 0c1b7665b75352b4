package model

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// FarDistance is where a float32 has steps of nearly a centimetre, if its unit is the metre.
const FarDistance = 1 << 16

// A Box is a bounding box in double precision. The zero value is empty.
type Box struct {
	low, high mgl64.Vec3
	hasPoints bool
}

// Add grows the box to hold a point.
func (b *Box) Add(point mgl64.Vec3) {
	if !b.hasPoints {
		*b = Box{low: point, high: point, hasPoints: true}
	}
	for i, v := range point {
		if v < b.low[i] {
			b.low[i] = v
		} else if v > b.high[i] {
			b.high[i] = v
		}
	}
}

// Corner returns one of the eight.
func (b Box) Corner(index int) mgl64.Vec3 {
	corner := b.low
	for i := range corner {
		if index>>i&1 == 1 {
			corner[i] = b.high[i]
		}
	}
	return corner
}

// SurveyOrigin returns the point to centre the box's model on, in whole units. That is
// zero, unless the model is far away both outright and for its size.
func (b Box) SurveyOrigin() (origin mgl64.Vec3) {
	const sizesAway = 64
	var distance, size float64
	for i := range origin {
		origin[i] = math.Round((b.low[i] + b.high[i]) / 2)
		distance = max(distance, math.Abs(origin[i]))
		size = max(size, b.high[i]-b.low[i])
	}
	if distance >= FarDistance && distance > sizesAway*size && distance < math.MaxFloat32 {
		return origin
	}
	return mgl64.Vec3{}
}

// OriginWarning explains why a model is not where its file has it.
func OriginWarning(origin mgl64.Vec3) string {
	return fmt.Sprintf("it is too far from the origin for 32-bit floats, so it is centred; Model.Origin has its place, %.0f, %.0f, %.0f", origin[0], origin[1], origin[2])
}

package post

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

type adaptInputs struct {
	light   sl.Image
	stops   sl.Buffer[float32]
	seconds float32
}

const (
	// meterSide is that of the grid of points at which the picture is metered.
	meterSide = 32
	// key is the luminance that a picture's geometric mean is brought to. It is middle grey.
	key = 0.18
	// The eye gives up at these stops, so that night stays night.
	leastStops, mostStops = -8, 5
	// It gets used to light sooner than to the dark. These are time constants, in seconds.
	toLight, toDark = 0.3, 0.9
)

// adaptEye is one workgroup, with a thread for each row of the grid.
//
//scoria:group meterSide
func adaptEye(t sl.Thread, in adaptInputs) {
	// Each has a weighted sum of logarithms, and its weight. A transparent background has none.
	rows := sl.Shared[[meterSide]mgl32.Vec2](t)
	for column := range meterSide {
		pixel := in.light.SampleLevel(sl.Offset(mgl32.Vec2{float32(column), float32(t.Index)}, 0.5).Mul(1.0/meterSide), 0)
		luminance := pixel.Vec3().Dot(mgl32.Vec3{0.2126, 0.7152, 0.0722}) / pixel[3]
		if pixel[3] > 0 && luminance >= 0 && luminance < 1e9 { // which a NaN fails too
			rows[t.Index] = rows[t.Index].Add(mgl32.Vec2{sl.Log2(luminance + 1e-3), 1}.Mul(pixel[3]))
		}
	}
	t.Barrier()
	var sum mgl32.Vec2
	for _, row := range rows {
		sum = sum.Add(row)
	}
	if t.Index > 0 || sum[1] == 0 {
		return
	}
	stops := in.stops.At(0)
	wanted := sl.Clamp(sl.Log2[float32](key)-sum[0]/sum[1], leastStops, mostStops)
	lag := float32(toDark)
	if wanted < *stops {
		lag = toLight
	}
	*stops = sl.Mix(wanted, *stops, sl.Exp(-in.seconds/lag))
}

package art

import (
	"math"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// Sky returns a panorama of a fine day, with some clouds.
func Sky() *assets.HDR {
	const width, height = 512, 256
	zenith, horizon, ground := vec{0.3, 0.75, 2.2}, vec{1.6, 2.1, 2.7}, vec{0.4, 0.45, 0.3}
	sky := &assets.HDR{Width: width, Height: height}
	for y := range height {
		elevation := math.Pi * (0.5 - (float32(y)+0.5)/height)
		rise := sl.Sin(elevation)
		for x := range width {
			color := ground
			if rise > 0 {
				turn := 2 * math.Pi * float32(x) / width
				// This is where the line of sight meets a layer of cloud.
				layer := vec{sl.Sin(turn), 0, sl.Cos(turn)}.Mul(1.3 * sl.Cos(elevation) / (rise + 0.25))
				cloud := sl.Smoothstep(0.04, 0.35, sl.FractalNoise(layer.Add(up.Mul(0.4)), 4))
				color = sl.Mix(sl.Mix(horizon, zenith, sl.Sqrt(rise)), vec{3.2, 3.1, 3}, cloud)
			}
			sky.Pix = append(sky.Pix, color.Mul(0.45))
		}
	}
	return sky
}

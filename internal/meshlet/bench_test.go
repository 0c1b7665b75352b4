package meshlet

import (
	"testing"

	"github.com/scoria/scoria/assets"
)

// Run it with -cpu 1 for the rate of one core.
func BenchmarkBuild(b *testing.B) {
	for _, s := range []shape{
		{name: "rock", geometry: rock(320)},
		{name: "textured sphere", geometry: assets.Sphere(1, 320)},
		{name: "flat-shaded rock", geometry: flatShaded(rock(320))},
		{name: "canopy", geometry: canopy(50_000, 20)},
		{name: "box", geometry: assets.Box(1, 1, 1)},
	} {
		b.Run(s.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				build(b, s.geometry)
			}
			b.ReportMetric(float64(b.N*len(s.geometry.Indices)/3)/b.Elapsed().Seconds(), "triangles/s")
		})
	}
}

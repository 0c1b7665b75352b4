package meshlet

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

// Run it with -cpu 1 for the rate of one core.
func BenchmarkBuild(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(scalableShapes)) {
		for _, triangles := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", name, triangles), func(b *testing.B) {
				g := scalableShapes[name](triangles)
				b.ReportAllocs()
				for b.Loop() {
					build(b, g)
				}
				b.ReportMetric(float64(b.N*len(g.Indices)/3)/b.Elapsed().Seconds(), "triangles/s")
			})
		}
	}
}

package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

func TestDynamicTreesStayShallowAndWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, boxOf := range map[string]func(i float64) Box{
		"in one place": func(float64) Box { return PaddedBox(geom.Vec{}, geom.Splat(1)) },
		"points":       func(float64) Box { return Box{} },
		"in a row":     func(i float64) Box { return PaddedBox(geom.Vec{X: i}, geom.Splat(0.4)) },
		"nested":       func(i float64) Box { return PaddedBox(geom.Vec{}, geom.Splat(math.Pow(1.005, i))) },
		"scattered": func(float64) Box {
			return PaddedBox(geom.Vec{X: 99 * r.Float64(), Z: 99 * r.Float64()}, geom.Splat(r.Float64()))
		},
	} {
		var tree Dynamic
		leaves := make([]Leaf, 4000)
		for i := range leaves {
			tree.Put(&leaves[i], int32(i), boxOf(float64(i)))
		}
		var want, got []int32
		for i := range leaves {
			if i%3 == 0 {
				tree.Remove(&leaves[i])
				continue
			}
			tree.Put(&leaves[i], int32(i), boxOf(float64(len(leaves)-i)))
			want = append(want, int32(i))
		}
		everywhere := NewProbe(geom.Vec{}, geom.Splat(1e20), geom.Vec{}, new(float64))
		tree.Search(&everywhere, func(item int32) { got = append(got, item) })
		slices.Sort(got)
		if !slices.Equal(got, want) || tree.links[tree.root].height > 48 {
			t.Errorf("%s: it holds %d of %d items, in %d levels", name, len(got), len(want), tree.links[tree.root].height)
		}
	}
}

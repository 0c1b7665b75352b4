package main

import (
	"testing"

	"github.com/scoria/scoria/gpu"
)

func TestInfoShowsARangeOnlyWhereSubgroupSizesVary(t *testing.T) {
	for want, limits := range map[string]gpu.Limits{
		"32":      {MinSubgroupSize: 32, SubgroupSize: 32},
		"8 to 32": {MinSubgroupSize: 8, SubgroupSize: 32},
	} {
		if got := subgroupSizes(limits); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

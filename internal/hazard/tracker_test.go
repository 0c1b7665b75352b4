package hazard

import (
	"testing"

	"github.com/scoria/scoria/internal/vk"
)

func TestUsesConflictUnlessAllOnlyReadInOneLayout(t *testing.T) {
	const stage = vk.PipelineStage2FragmentShaderBit
	load := Access{Stages: stage, Mask: vk.Access2ShaderStorageReadBit, Layout: vk.ImageLayoutGeneral}
	store := Access{Stages: stage, Mask: vk.Access2ShaderStorageWriteBit, Layout: vk.ImageLayoutGeneral}
	sample := Access{Stages: stage, Mask: vk.Access2ShaderSampledReadBit, Layout: vk.ImageLayoutShaderReadOnlyOptimal}
	for name, c := range map[string]struct {
		gathered []Access
		next     Access
		want     bool
	}{
		"a first write":                   {next: store},
		"a read after a read":             {gathered: []Access{load}, next: load},
		"a read in another layout":        {gathered: []Access{load}, next: sample, want: true},
		"a write after a read":            {gathered: []Access{load}, next: store, want: true},
		"a write after a write":           {gathered: []Access{store}, next: store, want: true},
		"a read after a read and a write": {gathered: []Access{load, store}, next: load, want: true},
		"a read after a write and a read": {gathered: []Access{store, load}, next: load, want: true},
	} {
		var tracker Tracker
		image := ForImage(1, vk.ImageAspectColorBit, 1, 1, false)
		use := func(a Access) []Use { return []Use{{Resource: image, Range: Single, Access: a}} }
		for _, access := range c.gathered {
			tracker.Gather(use(access))
		}
		if got := tracker.Conflicts(use(c.next)); got != c.want {
			t.Errorf("%s: a conflict is %v, want %v", name, got, c.want)
		}
	}
}

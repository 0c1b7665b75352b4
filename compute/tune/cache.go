package tune

import (
	"maps"
	"slices"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/tuned"
)

// sourceHashKey is saved beside the knobs' values. No knob can have this name.
const sourceHashKey = "#source"

func (w *workload) saveBest(d *gpu.Device, best Setting) {
	tuned.Save(unwrap.Device(d).Store(), w.cacheKey, w.withSourceHash(best))
}

// loadBest returns the saved setting, or nil unless it is one of the settings and its source is still what was checked.
func (w *workload) loadBest(d *gpu.Device, settings []Setting) Setting {
	saved := tuned.Load(unwrap.Device(d).Store(), w.cacheKey)
	best := maps.Clone(saved)
	delete(best, sourceHashKey)
	allowed := slices.ContainsFunc(settings, func(s Setting) bool { return maps.Equal(s, best) })
	if !allowed || !maps.Equal(saved, w.withSourceHash(best)) {
		return nil
	}
	return best
}

func (w *workload) withSourceHash(s Setting) Setting {
	if w.sourceHash == nil {
		return s
	}
	hashed := maps.Clone(s)
	hashed[sourceHashKey] = w.sourceHash(s)
	return hashed
}

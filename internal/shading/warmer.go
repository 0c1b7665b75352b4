package shading

import (
	"slices"
	"sync"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
)

// A Warmer has each material shader of a device compile its general variants for each setup, before a frame
// needs them. It is safe for concurrent use.
type Warmer struct {
	mu      sync.Mutex
	setups  []Setup
	shaders []Warmable
}

// A Warmable is a material shader. It is comparable.
type Warmable interface{ Warm(Setup) }

// WarmerOf returns a device's.
func WarmerOf(d *gpu.Device) *Warmer { return device.Shared[Warmer]((*device.Device)(d)) }

// AddShader returns once the shader is warm for the setups so far.
func (w *Warmer) AddShader(s Warmable) {
	w.mu.Lock()
	w.shaders = append(w.shaders, s)
	setups := slices.Clone(w.setups)
	w.mu.Unlock()
	for _, setup := range setups {
		s.Warm(setup)
	}
}

// RemoveShader forgets one.
func (w *Warmer) RemoveShader(s Warmable) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.shaders = slices.DeleteFunc(w.shaders, func(other Warmable) bool { return other == s })
}

// AddSetup warms the shaders so far in the background, unless the setup is known.
func (w *Warmer) AddSetup(setup Setup) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if slices.Contains(w.setups, setup) {
		return
	}
	w.setups = append(w.setups, setup)
	shaders := slices.Clone(w.shaders)
	go func() {
		for _, s := range shaders {
			s.Warm(setup)
		}
	}()
}

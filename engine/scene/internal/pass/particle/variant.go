package particle

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A variant says what a shader can do. It sets the constants in gpu_sprite.go.
type variant struct {
	textures                  int
	lit, softShadows, ribbons bool
	// bounces takes the ambient light from probes.
	bounces bool
}

func (v variant) constants() []shaders.Constant {
	return append(shading.Variant{HardShadows: !v.softShadows, LampShadows: true, Bounces: v.bounces}.Constants(),
		shaders.Const("textureCount", v.textures),
		shaders.Switch("hasLit", v.lit),
		shaders.Switch("hasRibbons", v.ribbons),
	)
}

// variants has the ones of a shader that frames have needed. The zero value is empty.
type variants[T any] map[variant]*lazy[T]

func (m *variants[T]) get(f *frame.Frame, v variant, build func(*frame.Builder) T) (value T, ok bool) {
	if *m == nil {
		*m = variants[T]{}
	}
	if (*m)[v] == nil {
		(*m)[v] = new(lazy[T])
	}
	return (*m)[v].get(f, build)
}

// kernelFor returns a variant of a kernel.
func kernelFor[In any](f *frame.Frame, m *variants[*compute.Kernel[In]], v variant, kernel func(sl.Thread, In)) (k *compute.Kernel[In], ok bool) {
	return m.get(f, v, func(b *frame.Builder) *compute.Kernel[In] { return frame.NewKernel(b, kernel, v.constants()...) })
}

package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A shownSystem is a system at one node.
type shownSystem struct {
	world.Particles
	modelView mgl32.Mat4
	// segments are those of its Ribbon, if it has one. None of them shows once it hasFaded.
	segments gpu.Buffer[segment]
	hasFaded bool
}

// flipbook returns its columns and rows.
func (s *shownSystem) flipbook() (columns, rows int) {
	if s.Texture.Mips() == 0 || s.Ribbon != nil {
		return 1, 1
	}
	return max(s.Columns, 1), max(s.Rows, 1)
}

func (s *shownSystem) style(texture int32) style {
	const minSoftness = 1e-6
	columns, rows := s.flipbook()
	made := style{
		hardness: 1 / max(s.Softness, minSoftness),
		texture:  texture,
		columns:  uint32(columns),
		rows:     uint32(rows),
		isLit:    s.Lit,
		isRibbon: s.Ribbon != nil,
	}
	if s.Style == lit.Covering {
		made.coverage = 1
	}
	return made
}

// A spriteSource is the ribbons of a shown system, or the billboards of one of its parts.
type spriteSource struct {
	*shownSystem
	part  particles.Part
	style uint32
	// firstWord is where its marks start.
	firstWord int
	// isEmpty spares it the dispatches. It keeps its place in the list, which then keeps its size.
	isEmpty bool
}

// projector completes what all sources share.
func (s *spriteSource) projector(view projector) projector {
	view.style = s.style
	view.covers = s.Style == lit.Covering
	return view
}

// variant is that of the kernel that lists its sprites.
func (s *spriteSource) variant(view projector) variant {
	return variant{lit: s.Lit, bounces: s.Lit && view.bounces}
}

func (s *spriteSource) billboardInputs(view projector) billboardInputs {
	columns, rows := s.flipbook()
	return billboardInputs{
		part:      s.part,
		projector: s.projector(view),
		modelView: s.modelView,
		scale:     s.modelView.Col(1).Vec3().Len(),
		frames:    float32(columns * rows),
		frameRate: s.FrameRate,
		stretch:   s.Stretch,
		spin:      s.Spin,
		stretched: s.Stretched,
		rotated:   s.Rotated,
		looping:   s.Looping,
	}
}

func (s *spriteSource) ribbonInputs(view projector) ribbonInputs {
	return ribbonInputs{
		segments:    s.segments,
		projector:   s.projector(view),
		duration:    s.Ribbon.Duration,
		facesCamera: s.Ribbon.Across == mgl32.Vec3{},
	}
}

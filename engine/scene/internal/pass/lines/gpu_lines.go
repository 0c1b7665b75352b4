package lines

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type lineInputs struct {
	lines          sl.Buffer[world.Line]
	viewProjection mgl32.Mat4
	// depthBias multiplies the depth, so that a line on a surface shows.
	depthBias, brightness, opacity float32
}

type lineVaryings struct{ color mgl32.Vec4 }

func lineVertex(v sl.Vertex, in lineInputs) (mgl32.Vec4, lineVaryings) {
	line := in.lines.At(v.Index / 2)
	end := line.From
	if v.Index&1 == 1 {
		end = line.To
	}
	clip := in.viewProjection.Mul4x1(end.Vec4(1))
	clip[2] *= in.depthBias
	alpha := shading.Saturate(line.Color[3]) * in.opacity
	return clip, lineVaryings{color: line.Color.Vec3().Mul(alpha * in.brightness).Vec4(alpha)}
}

func lineFragment(_ sl.Fragment, v lineVaryings, _ lineInputs) mgl32.Vec4 { return v.color }

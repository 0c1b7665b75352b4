package pipeline

import (
	"errors"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/spirv"
)

// The sizes of Vulkan's arguments for an indirect draw.
const (
	drawStride    = 16
	indexedStride = 20
)

// Draw records a draw, in the list's open pass, with the inputs struct at in.
func (p *Program) Draw(l *command.List, g command.Geometry, in unsafe.Pointer) error {
	return p.record(l, func(v *version) error { return v.draw(l, g, in) })
}

func (v *version) draw(l *command.List, g command.Geometry, in unsafe.Pointer) error {
	if g.Stride == 0 && min(g.Count, g.Instances) == 0 {
		return v.prepare(variantKey{formats: *l.PassFormats()})
	}
	for _, role := range v.drawRoles(l.PassFormats()) {
		if err := v.drawAs(role, l, g, in); err != nil {
			return err
		}
	}
	return nil
}

var (
	oneDraw  = []spirv.DrawRole{spirv.DrawAndReport}
	twoDraws = []spirv.DrawRole{spirv.DrawOnly, spirv.ReportOnly}
)

// drawRoles splits a draw in two if that keeps the early depth test (see spirv.DrawRole), unless the shaders have
// side effects that would then happen twice.
func (v *version) drawRoles(formats *command.Formats) []spirv.DrawRole {
	if !v.stages[len(v.stages)-1].ReportCostsEarlyTests || !formats.HasDepth || !v.program.graphics.DepthTest {
		return oneDraw
	}
	if v.program.graphics.writesStencil() { // the second draw would be tested against what the first has written
		return oneDraw
	}
	isOwnWrite := func(r spirv.Resource) bool { return r.Written && r.Name != spirv.ReportName }
	for i := range v.stages {
		if s := &v.stages[i]; len(s.Sites.Prints) > 0 || slices.ContainsFunc(s.Resources, isOwnWrite) {
			return oneDraw
		}
	}
	return twoDraws
}

func (v *version) drawAs(role spirv.DrawRole, l *command.List, g command.Geometry, in unsafe.Pointer) error {
	if err := v.plan.RecordVertices(l, in, &g); err != nil {
		return err
	}
	indexed := g.Indices.Buffer != nil
	switch {
	case g.Stride != 0 && g.Indirect.Length == 0:
		return command.ErrNoArguments
	case g.Stride == drawStride && indexed:
		return errors.New("the inputs have indices, so use DrawIndexedIndirect or DrawIndexedIndirectCount")
	case g.Stride == indexedStride && !indexed:
		return errors.New(`DrawIndexedIndirect needs a buffer tagged gpu:"index" among the inputs`)
	}
	call, err := v.call(l, variantKey{formats: *l.PassFormats(), role: role}, nil, in, nil)
	if err == nil {
		l.Draw(v.program.Label, call, g)
	}
	return err
}

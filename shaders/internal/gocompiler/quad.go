package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// Fragment code in a kernel. Four consecutive lanes of a subgroup stand for a quad of 2x2 pixels on one triangle, so a
// derivative is the difference between two lanes.

// A quadAxis is the bit of a lane's number that is set in a quad's right column, or in its bottom row.
type quadAxis int

const (
	quadX quadAxis = 1
	quadY quadAxis = 2
)

// emulatesFragment reports that a kernel is inside its call to a fragment function.
func (c *compiler) emulatesFragment() bool { return c.stage == ir.Compute && c.role == ir.Fragment }

// isRasterized reports fragment code in a real fragment shader.
func (c *compiler) isRasterized() bool { return c.stage == ir.Fragment && c.role == ir.Fragment }

// onlyRasterized restricts an intrinsic to what the rasteriser runs, since a kernel cannot emulate it.
func onlyRasterized(f intrinsic) intrinsic {
	return onlyIn(ir.Fragment, func(c *compiler, call call) value {
		if c.emulatesFragment() {
			c.fail("this needs the rasteriser, so a kernel cannot run this fragment function")
		}
		c.needsRasterizer = true
		return f(c, call)
	})
}

// derivative is sl.Dx or sl.Dy.
func derivative(op ir.Op, axis quadAxis) intrinsic {
	return func(c *compiler, call call) value {
		if c.emulatesFragment() {
			return ssaValue(call.result, c.quadDifference(c.ssaOf(call.args[0]), axis))
		}
		return componentwise(op)(c, call)
	}
}

// quadDifference returns the fine derivative of a float or a vector: that of the lane's own row or column.
func (c *compiler) quadDifference(x *ir.Value, axis quadAxis) *ir.Value {
	b := c.b
	mask := ir.UintConst(int(axis))
	// Unlike subgroupOp this is no side effect, so an unused derivative is dead code, as in a fragment shader.
	neighbor := b.Op(ir.SubgroupXor, x.Type, ir.UintConst(ir.ScopeSubgroup), x, mask)
	isFirst := c.isZero(b.Integer(ir.BitAnd, c.builtIn(ir.SubgroupLane, ir.Uint), mask))
	// The selects also keep a product in x from being fused, which would give a constant a slope.
	first := b.Select(isFirst, x, neighbor)
	second := b.Select(isFirst, neighbor, x)
	return b.Op(ir.FSub, x.Type, second, first)
}

// sampleWithDerivatives is Image.Sample and its like, which choose a level by the derivatives of their coordinate.
func sampleWithDerivatives(kind ir.ImageKind) intrinsic {
	return func(c *compiler, call call) value {
		if !c.emulatesFragment() {
			return sample(kind, (*compiler).sampleDefaultLod)(c, call)
		}
		// The shuffles come before any branch on which image it is, while the quad is still together.
		coordinate := call.args[1]
		dx := ssaValue(coordinate.shaderType, c.quadDifference(c.ssaOf(coordinate), quadX))
		dy := ssaValue(coordinate.shaderType, c.quadDifference(c.ssaOf(coordinate), quadY))
		call.args = append(slices.Clip(call.args), dx, dy)
		return sample(kind, (*compiler).sampleGrad)(c, call)
	}
}

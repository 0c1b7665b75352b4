package gocompiler

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"slices"
	"strings"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Precision demotion. Package math takes float64, so Go code widens its float32s for a call and narrows the result.
// Doubles are slow on most GPUs, and some have none. So each double is also computed as a float32, its float32 form,
// for as long as that stays within a few ULP. A conversion to float32 takes that form, and dead-code
// elimination then removes the double.

// A float32Form is a double's value as a float32.
type float32Form struct {
	value *ir.Value
	accuracy
}

// An accuracy bounds the error of a float32 form. Greater is worse.
type accuracy uint8

const (
	exact accuracy = iota
	// rounded is the nearest float32.
	rounded
	// approximate is within 2 ULP.
	approximate
	// resultOnly must not be an operand: it may have overflowed or underflowed where the double has not, or have 4 ULP of error.
	resultOnly
)

func (s float32Form) isWithin(worst accuracy) bool { return s.value != nil && s.accuracy <= worst }

func (c *compiler) setFloat32Form(double, narrow *ir.Value, a accuracy) {
	if c.tableInit == nil { // a table must have exactly the host's values
		c.float32Forms[double] = float32Form{value: narrow, accuracy: a}
	}
}

func constantDouble(x *ir.Value) (f float64, isConstant bool) {
	bits, isConstant := x.Known()
	return math.Float64frombits(bits), isConstant && x.Type == ir.Double
}

// float32FormOf returns the float32 form of a double. Its value is nil if there is none.
func (c *compiler) float32FormOf(x *ir.Value) float32Form {
	f, isConstant := constantDouble(x)
	if !isConstant {
		return c.float32Forms[x]
	}
	const leastNormal = 0x1p-126
	narrow := float32Form{value: ir.FloatConst(float32(f)), accuracy: rounded}
	switch size := math.Abs(f); {
	case size != 0 && size < leastNormal || size > math.MaxFloat32:
		narrow.accuracy = resultOnly
	case float64(float32(f)) == f:
		narrow.accuracy = exact
	}
	return narrow
}

// doubleInput declares a float64 input at both precisions. The one that the shader does not use is dead code.
func (c *compiler) doubleInput(name string, s *shaderType) value {
	defer c.enter(c.frame)()
	c.pos = token.NoPos // a warning names the code that uses it
	double := c.rvalue(c.uniform(name, s))
	narrow := c.uniform(name+spirv.Float32Suffix, float32Type)
	c.setFloat32Form(double.ssa, c.ssaOf(narrow), resultOnly)
	return double
}

func (c *compiler) negate(x *ir.Value) *ir.Value {
	negated := c.b.Op(ir.FNegate, x.Type, x)
	if narrow := c.float32FormOf(x); narrow.value != nil {
		c.setFloat32Form(negated, c.negate(narrow.value), narrow.accuracy)
	}
	return negated
}

// floatArithmetic compiles + - * or /. A sum is demoted only if both operands are exact, since cancellation would magnify any error.
func (c *compiler) floatArithmetic(op ir.Op, x, y *ir.Value) *ir.Value {
	result := c.floatInstruction(op, x, y)
	p := c.float32FormOf(x)
	q := c.float32FormOf(y)
	if divisor, isConstant := constantDouble(y); op == ir.FDiv && isConstant { // a GPU multiplies more exactly than it divides
		op = ir.FMul
		q = c.float32FormOf(ir.RealConst(ir.Double, 1/divisor))
	}
	worst := exact
	switch op {
	case ir.FMul:
		worst = approximate
	case ir.FDiv:
		worst = rounded
	}
	if p.isWithin(worst) && q.isWithin(worst) && min(p.accuracy, q.accuracy) <= rounded {
		c.setFloat32Form(result, c.b.Op(op, ir.Float, p.value, q.value), resultOnly)
	}
	return result
}

// floatInstruction emits op. It hides a constant factor of zero from lavapipe, which would fold Inf*0 and NaN*0 to 0.
func (c *compiler) floatInstruction(op ir.Op, x, y *ir.Value) *ir.Value {
	switch {
	case op != ir.FMul || !c.target.Lavapipe:
	case x.Is(0):
		x = c.b.Op(ir.FSub, y.Type, y, y)
	case y.Is(0):
		y = c.b.Op(ir.FSub, x.Type, x, x)
	}
	return c.b.Op(op, x.Type, x, y)
}

// compareFloats emits FEqual, FLess or FLessOrEqual, on the float32 forms where that gives the same answer.
func (c *compiler) compareFloats(op ir.Op, x, y *ir.Value) *ir.Value {
	p := c.float32FormOf(x)
	q := c.float32FormOf(y)
	left, leftIsConstant := constantDouble(x)
	right, rightIsConstant := constantDouble(y)
	switch {
	case p.isWithin(exact) && q.isWithin(exact):
		return c.b.Op(op, ir.Bool, p.value, q.value)
	// No float32 equals a constant that had to be rounded, so all that counts is which way it went.
	case p.isWithin(exact) && rightIsConstant && q.isWithin(rounded):
		return c.compareWithRounded(op, p.value, q.value, float64(float32(right)) < right)
	case q.isWithin(exact) && leftIsConstant && p.isWithin(rounded):
		return c.compareWithRounded(op, p.value, q.value, float64(float32(left)) > left)
	}
	return c.b.Op(op, ir.Bool, x, y)
}

func (c *compiler) compareWithRounded(op ir.Op, x, y *ir.Value, equalIsLess bool) *ir.Value {
	switch {
	case op == ir.FEqual:
		return ir.False
	case equalIsLess:
		return c.b.Op(ir.FLessOrEqual, ir.Bool, x, y)
	}
	return c.b.Op(ir.FLess, ir.Bool, x, y)
}

// origin returns the position that the builder records with an instruction, for diagnostics. An outlined
// library function has none, and is reported at its call.
func (c *compiler) origin() token.Pos {
	if c.frame.isOutlined && c.frame.pkg.Library {
		return token.NoPos
	}
	pos := c.userPos()
	if c.frame.allowsFloat64 {
		c.float64Allowed[pos] = true
	}
	return pos
}

// checkDoubles takes the positions of the doubles that are not dead code. They are an error if the device has
// no float64, and otherwise a warning unless a //scoria:float64 directive covers them.
func (c *compiler) checkDoubles(origins []token.Pos) (warning string) {
	const remedy = "write float32, as in x := float32(0.5)"
	if len(origins) > 0 && c.target.NoFloat64 {
		c.errorAt(origins[0], "this computes in float64, which the device lacks; %s", remedy)
		return ""
	}
	origins = slices.DeleteFunc(origins, func(pos token.Pos) bool { return c.float64Allowed[pos] })
	if len(origins) == 0 {
		return ""
	}
	slices.SortStableFunc(origins, cmp.Compare)
	var lines []string
	for _, pos := range origins {
		lines = append(lines, c.program.Line(pos))
	}
	lines = slices.Compact(lines)
	warning = fmt.Sprintf("%s: this computes in float64, which is up to 64 times slower than float32 on many GPUs, "+
		"and missing on Apple's and some of Intel's; %s, or put //scoria:float64 above the function if it is meant", lines[0], remedy)
	const maxListed = 8
	if len(lines) > 1 {
		warning += "; so does " + strings.Join(lines[1:min(len(lines), maxListed)], ", ")
	}
	return warning
}

package librarytest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// A matrixCall has sixteen numbers as arguments. Each result is held as a matrix, whose unused elements are zero.
type matrixCall struct {
	M       mgl32.Mat4
	Results [12]mgl32.Mat4
}

type matrixCalls struct{ Calls []matrixCall }

func fromVec4(v mgl32.Vec4) mgl32.Mat4 { return mgl32.Mat4{v[0], v[1], v[2], v[3]} }
func fromVec3(v mgl32.Vec3) mgl32.Mat4 { return fromVec4(v.Vec4(0)) }
func fromQuat(q mgl32.Quat) mgl32.Mat4 { return fromVec4(q.V.Vec4(q.W)) }

func lengths(t sl.Thread, in matrixCalls) {
	c := &in.Calls[t.X]
	v := c.M.Col(0)
	c.Results = [12]mgl32.Mat4{
		{v.Vec2().Len()}, {v.Vec3().Len()}, {v.Len()}, {v.Quat().Len()},
		fromVec4(v.Vec2().Normalize().Vec4(0, 0)), fromVec3(v.Vec3().Normalize()), fromVec4(v.Normalize()), fromQuat(v.Quat().Normalize()),
		{mgl32.Clamp(v[0], v[1], v[2])}, {mgl32.Abs(v[0])}, {mgl32.DegToRad(v[0])}, {mgl32.RadToDeg(v[0])},
	}
}

func rotations(t sl.Thread, in matrixCalls) {
	c := &in.Calls[t.X]
	angle, axis, q := c.M[0], c.M.Col(1).Vec3(), c.M.Col(2).Quat()
	c.Results = [12]mgl32.Mat4{
		mgl32.Rotate2D(angle).Mat4(), mgl32.HomogRotate3DX(angle), mgl32.HomogRotate3DY(angle), mgl32.HomogRotate3DZ(angle),
		mgl32.HomogRotate3D(angle, axis), fromQuat(mgl32.QuatRotate(angle, axis)), q.Mat4(), fromVec3(q.Rotate(axis)),
		fromQuat(q.Inverse()), fromQuat(q.Mul(c.M.Col(3).Quat())),
	}
}

func interpolations(t sl.Thread, in matrixCalls) {
	c := &in.Calls[t.X]
	p, q, amount := c.M.Col(0).Quat(), c.M.Col(1).Quat(), c.M[8]
	c.Results = [12]mgl32.Mat4{
		fromQuat(mgl32.QuatSlerp(p, q, amount)), fromQuat(mgl32.QuatNlerp(p, q, amount)), mgl32.LookAtV(p.V, q.V, c.M.Col(3).Vec3()),
	}
	c.Results[0][15] = 1 // the size of its terms, which can cancel
	c.Results[2][15] = 1 // which is NaN only by a product with a constant zero, and lavapipe drops those
}

func inverses(t sl.Thread, in matrixCalls) {
	c := &in.Calls[t.X]
	m := c.M
	c.Results = [12]mgl32.Mat4{{m.Mat2().Det()}, {m.Mat3().Det()}, {m.Det()}, fromVec4(mgl32.Vec4(m.Mat2().Inv())), m.Mat3().Inv().Mat4(), m.Inv()}
}

var nan, inf = float32(math.NaN()), float32(math.Inf(1))

func randomMatrix(random *rand.Rand) (m mgl32.Mat4) {
	for i := range m {
		m[i] = 4*random.Float32() - 2
	}
	return m
}

func TestLengthsOfAnySize(t *testing.T) {
	// The sizes skip those whose squares are subnormal.
	sizes := []float32{0, 1e-35, -1e-25, 1e-17, 0.3, -1, 7, 1e18, -1e20, 1e37, inf, -inf, nan}
	var all []mgl32.Mat4
	for _, x := range sizes {
		for _, y := range sizes {
			for _, z := range sizes {
				all = append(all, mgl32.Mat4{x, y, z, 0}, mgl32.Mat4{x, y, z, x})
			}
		}
	}
	agreeWithHost(t, lengths, all, 1e-6)
}

func TestRotationsByAnyAngleAboutAnyAxis(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []mgl32.Mat4
	for _, angle := range []float32{0, 1e-6, 1, -math.Pi, 100, 1e5, -1e9, 1e30, inf, nan} {
		for i := range 64 {
			m := randomMatrix(random)
			m[0] = angle
			if i < 16 {
				m[i] = nan
			} else if i < 20 {
				m.SetCol(i-16, mgl32.Vec4{})
			}
			all = append(all, m)
		}
	}
	agreeWithHost(t, rotations, all, 1e-5)
}

func TestInterpolatingAndLookingInOddDirections(t *testing.T) {
	ends := []mgl32.Vec4{{}, {0, 0, 0, 1}, {0, 0, 0, -1}, {0, 4, 0, 0}, {0, -4, 0, 0}, {0.01, 0, 0, 1}, {1, -2, 3, 4}, {nan, 0, 0, 1}}
	var all, nearlyOpposite []mgl32.Mat4
	for _, from := range ends {
		for _, to := range ends {
			for _, amount := range []float32{0, 0.25, 1, -3} {
				for _, up := range []float32{1, 0, 1e-12, 1e-30, 1e30} {
					arguments := mgl32.Mat4FromCols(from, to, mgl32.Vec4{amount}, mgl32.Vec4{0, up, 0})
					if cosine := from.Normalize().Dot(to.Normalize()); cosine > -1 && cosine < -0.9999 {
						nearlyOpposite = append(nearlyOpposite, arguments)
					} else {
						all = append(all, arguments)
					}
				}
			}
		}
	}
	agreeWithHost(t, interpolations, all, 1e-5)
	// There Acos has a slope of 100, and an amount of -3 triples that. So two ULP of the cosine, on either side, are this much.
	agreeWithHost(t, interpolations, nearlyOpposite, 2*2*300*0x1p-24)
}

func TestInversesOfSingularMatrices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	all := []mgl32.Mat4{{}, {0: nan}}
	for _, size := range []float32{1e-12, 2e-10, 1e-7, 1e-6, 2e-5, 1, 1e8} {
		all = append(all, mgl32.Ident4().Mul(size))
	}
	// With two equal columns, a determinant is nothing but its rounding errors, and the inverse is zero or huge.
	for i := range 300 {
		m := randomMatrix(random)
		m.SetCol(1+i%3, m.Col(0))
		all = append(all, m)
	}
	agreeWithHost(t, inverses, all, 1e-4)
}

// agreeWithHost allows each result an error relative to its largest finite element. Infinities and NaNs must match.
func agreeWithHost(t *testing.T, kernel func(sl.Thread, matrixCalls), arguments []mgl32.Mat4, tolerance float64) {
	want := make([]matrixCall, len(arguments))
	for i, m := range arguments {
		want[i].M = m
	}
	got := slices.Clone(want)
	Check(t, compute.Run(open(t), shaders.Compute(kernel), matrixCalls{Calls: got}, len(got)))
	failures := 0
	for i := range want {
		kernel(sl.Thread{X: i}, matrixCalls{Calls: want})
		for j, result := range want[i].Results {
			if !isClose(got[i].Results[j], result, tolerance) && failures < 10 {
				failures++
				t.Errorf("result %d of %v is\n%v\nand in Go\n%v", j, arguments[i][:], got[i].Results[j][:], result[:])
			}
		}
	}
}

func isClose(got, want mgl32.Mat4, tolerance float64) bool {
	largest := 0.0
	for _, x := range want {
		if size := math.Abs(float64(x)); size <= math.MaxFloat32 {
			largest = max(largest, size)
		}
	}
	return slices.EqualFunc(got[:], want[:], func(x, y float32) bool {
		return x == flushed(y) || x == y || x != x && y != y || math.Abs(float64(x)-float64(y)) <= tolerance*largest
	})
}

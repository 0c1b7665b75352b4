package gocompiler_test

import (
	"cmp"
	"iter"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/internal/gocompiler/testdata/helpers"
	"github.com/scoria/scoria/shaders/sl"
)

func TestDataAgreesWithGo(t *testing.T) {
	agreeWithGo(t, arraysAndStructs, methods, pointers, movingPointers, slicing, tables, functionValues, generics, otherPackages, corners, allocations, computedTables)
}

type (
	point struct{ x, y int32 }
	box   struct {
		point
		corners [2][3]point
		Label   string // which is fine until it is used
	}
)

func (p point) sum() int32    { return p.x + p.y }
func (p *point) move(n int32) { p.x, p.y = p.y+n, p.x }

func arraysAndStructs(t sl.Thread, a trial) {
	s, r := a.begin(t)
	b := box{point: point{y: 2}, corners: [2][3]point{1: {2: {int32(s.A), 6}}}}
	c := b
	c.corners[s.A&1][s.B%3].x += 7
	c.x = 9
	row := c.corners[s.B&1]
	row[0].y--
	put(r, b.x, c.x, b.corners[1][2].x, c.corners[1][2].x, row[s.A%3].sum(), c.corners[0][0].y, int32(len(c.corners)*cap(row)))
	put(r, [...]uint32{3: s.A, 4, 0: 8}[s.B%5], [3]uint32{s.A, s.B}[s.A%3])
	whole := *s
	whole.F[s.A&15] = 5
	r.floats(whole.F[s.B&15], s.F[s.A&15])
}

type linked struct {
	*point
	weight int32
}

func methods(t sl.Thread, a trial) {
	s, r := a.begin(t)
	b := box{point: point{int32(s.A), 1}}
	b.move(3)
	l := linked{&b.corners[1][s.B%3], 2}
	l.move(int32(s.B))
	bound, later := b.sum, b.move // the first has a copy of the point, and the second its address
	later(1)
	(*point).move(&b.point, 2)
	put(r, bound(), b.sum(), point.sum(b.point), l.sum()*l.weight, linked.sum(l), b.corners[1][1].x)
}

func swap(p, q *uint32) { *p, *q = *q, *p }

func newPoint(x int32) *point { return &point{x: x} }

func pointers(t sl.Thread, a trial) {
	s, r := a.begin(t)
	array := [4]uint32{1, 2, 3, 4}
	p, q := &array[s.A&3], &array[s.B&3]
	*p += 10
	*q *= 2
	swap(p, &r.Ints[100])
	swap(q, q)
	pp := &p
	**pp += 3
	whole := &array
	whole[0]++
	fresh := newPoint(4)
	fresh.move(1)
	r.bools(p == q, p != nil, p == &array[0], &r.Ints[s.A&1] == &r.Ints[s.B&1], p == &r.Ints[0])
	put(r, array[0], array[1], array[2], array[3], uint32(len(whole)), uint32(fresh.y))
}

func greater(p, q *uint32) *uint32 {
	if *p > *q {
		return p
	}
	return q
}

func movingPointers(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y := s.A, s.B
	*greater(&x, &y) >>= 1
	from, to := &x, &r.Ints[150]
	for range s.A & 3 {
		*to += *from + 1
		from, to = to, from
	}
	var best *float32
	for i := range s.B & 15 {
		if best == nil || s.F[i] > *best {
			best = &s.F[i]
		}
	}
	if best != nil {
		r.floats(*best)
	}
	type node struct {
		value uint32
		next  *node
	}
	last := node{value: x}
	first := node{y, &last}
	for n := &first; n != nil; n = n.next {
		put(r, n.value)
	}
}

func total(all []uint32) (sum uint32) {
	for _, x := range all {
		sum += x
	}
	return sum
}

func slicing(t sl.Thread, a trial) {
	s, r := a.begin(t)
	array := [8]uint32{1, 2, 3, 4, 5, 6, 7, s.A}
	part := array[s.A&3 : 4+s.B&3]
	part[0] = 20
	put(r, len(part), cap(part), len(part[1:][:2:3]), cap(part[:1:2]), copy(array[s.A&3:], array[s.B&3:6]))
	for rest := array[:]; len(rest) > 1; rest = rest[2:] {
		put(r, total(rest))
	}
	either := r.Ints[160:170]
	if s.B&1 == 0 {
		either = array[5:]
	}
	either[len(either)-1] = 9
	clear(part[:1])
	put(r, total(array[:]), total(either), total([]uint32{s.A, 4: s.B}), total(nil), a.Samples[t.X:][0].B, uint32(len(a.Samples)))
}

var (
	primes      = [...]uint8{2, 3, 5, 7, 11, 13, 17, 251}
	weights     = []float32{0.25, 0.5, 0.25}
	scale       = 3 * weights[1]
	directions  = [2]mgl32.Vec3{mgl32.Vec3{1, 2, 2}.Normalize(), {0, scale, 0}}
	squares     = makeSquares()
	ragged      = [][]uint32{{1}, {2, 3}, {4, 5, 6}}
	origin      = &point{4, 5}
	operations  = struct{ apply func(uint32) uint32 }{func(x uint32) uint32 { return x ^ 5 }}
	quot, extra = divide(17, 5)
)

func divide(x, y uint32) (uint32, uint32) { return x / y, x % y }

func makeSquares() (all [16]uint32) {
	for i := range all {
		all[i] = uint32(i * i)
	}
	return all
}

func tables(t sl.Thread, a trial) {
	s, r := a.begin(t)
	put(r, uint32(primes[s.A&7]+primes[s.B&7]), squares[s.A&15], total(ragged[s.B%3]), total(squares[:s.A&7]), uint32(origin.sum()), operations.apply(s.A), quot, extra)
	for i, w := range weights {
		r.floats(w * s.F[i] * scale)
	}
	p := &directions[s.A&1]
	r.floats(p[1], weights[s.B%3])
}

func applyTwice(f func(uint32) uint32, x uint32) uint32 { return f(f(x)) }

func adder(n uint32) func(uint32) uint32 { return func(x uint32) uint32 { return x + n } }

type hooks struct{ before, after func(*uint32) uint32 }

func (h *hooks) around(x uint32) uint32 {
	if h.before != nil {
		h.before(&x)
	}
	x *= 2
	if h.after != nil {
		h.after(&x)
	}
	return x
}

func functionValues(t sl.Thread, a trial) {
	s, r := a.begin(t)
	calls := uint32(0)
	counted := func(x uint32) uint32 {
		if calls++; x > 40 {
			return x / 2
		}
		return x*3 + calls
	}
	h := hooks{after: increment}
	put(r, applyTwice(sl.Hash, s.A), applyTwice(adder(s.B), s.A), applyTwice(counted, s.A), h.around(s.B))
	put(r, applyTwice(func(x uint32) uint32 { return applyTwice(counted, x) }, s.B), func() uint32 { return calls }())
}

type stack[T any] struct {
	items [4]T
	n     int
}

func (s *stack[T]) push(x T) { s.items[s.n], s.n = x, s.n+1 }

func (s *stack[E]) pop() E {
	s.n--
	return s.items[s.n]
}

type summer interface{ sum() int32 }

func sumOfTop[T summer](s *stack[T]) int32 { return s.pop().sum() }

func moved[T any, P interface {
	*T
	move(int32)
}](v T) T {
	P(&v).move(1)
	return v
}

func generics(t sl.Thread, a trial) {
	s, r := a.begin(t)
	var points stack[point]
	var boxes stack[*box]
	var numbers stack[float32]
	b := box{point: point{1, int32(s.B)}}
	points.push(point{int32(s.A), 2})
	points.push(moved(point{3, 4}))
	boxes.push(&b)
	numbers.push(s.F[0])
	put(r, sumOfTop(&points), sumOfTop[point](&points), sumOfTop(&boxes))
	r.floats(numbers.pop())
}

func otherPackages(t sl.Thread, a trial) {
	s, r := a.begin(t)
	c := helpers.Counter{Step: helpers.Step(s.A & 1)}
	helpers.Repeat(int(s.B&3)+helpers.AtLeast, c.Advance)
	put(r, c.Total)
}

type pile []uint32

func (p *pile) pop() uint32 {
	top := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return top
}

func named() (n uint32, p *uint32, read func() uint32) { return 5, &n, func() uint32 { return n } }

func allOnes[T ~uint32]() T { return T(0xffffffff) }

func larger[T cmp.Ordered](a, b T) T { return max(a, b) }

func upTo(n uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i := range n {
			if !yield(i) {
				return
			}
		}
	}
}

func doubled(all []uint32) []uint32 {
	for i := range all {
		all[i] *= 2
	}
	return all
}

var evens = doubled([]uint32{1, 2, 3})

func orHash(f func(uint32) uint32, x uint32) uint32 {
	if f == nil {
		f = sl.Hash
	}
	return f(x)
}

func corners(t sl.Thread, a trial) {
	s, r := a.begin(t)
	p, x := pile{1, s.A, s.B}, s.A&7
	before, top := len(p), p.pop()
	put(r, uint32(before), top, p.pop(), uint32(len(p)), min(x, 100)+increment(&x), x<<2.0, allOnes[uint32](), larger(s.A, s.B))
	x >>= 1.0
	n, at, read := named()
	put(r, x, n, *at, read(), evens[s.A%3], orHash(nil, s.A), orHash(adder(1), s.A))
	for i := range upTo(s.B & 3) {
		put(r, i)
	}
	r.vec3(mgl32.Vec3(s.F[s.A&7:]))
	r.bools([]uint32{} == nil)
	if debugging && t.X == 0 {
		println()
	}
}

func allocations(t sl.Thread, a trial) {
	s, r := a.begin(t)
	p, q := new(uint32), new(s.A)
	*p += *q
	stack := make([]uint32, 1, 8)
	for i := range s.B & 3 {
		stack = append(stack, i, s.A)
	}
	view := append(stack[:1], *p) //nolint:gocritic // to overwrite stack[1]
	var none []uint32
	put(r, total(stack), total(view), uint32(len(stack)), uint32(cap(view)), stack[:2][1], total(append(view[:0], stack[len(stack)-1:]...)))
	r.bools(none == nil, none[:0] == nil, stack[:0] == nil, &view[0] == &stack[0])
}

// These need 64 bits, and the host's own sines.
var (
	lehmer = func() (all [4]uint32) {
		x := 1
		for i := range all {
			x = x * 48271 % math.MaxInt32
			all[i] = uint32(x)
		}
		return all
	}()
	sines = [2]uint64{math.Float64bits(math.Sin(1)), math.Float64bits(math.Sin(1e10))}
)

func computedTables(t sl.Thread, a trial) {
	s, r := a.begin(t)
	put(r, lehmer[s.A&3])
	r.wide(sines[s.B&1])
}

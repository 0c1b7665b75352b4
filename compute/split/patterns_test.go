package split_test

import (
	"github.com/scoria/scoria/shaders/sl"
)

// These kernels each have a pattern of accesses that a division could get wrong.

// ids stores all that a thread can learn about the job.
//
//scoria:group 4, 2, 2
func ids(t sl.Thread, in struct {
	Size [3]int
	Dst  [][4]int32
}) {
	pack := func(id sl.ID) int32 { return int32(id.X + id.Y<<10 + id.Z<<20) }
	in.Dst[(t.Z*in.Size[1]+t.Y)*in.Size[0]+t.X] = [4]int32{pack(sl.ID{X: t.X, Y: t.Y, Z: t.Z}), pack(t.Group), pack(t.Groups), int32(len(in.Dst))}
}

func periodic(t sl.Thread, in indexed) {
	n := len(in.Src)
	in.Dst[t.X] = in.Src[(t.X+n-1)%n] + 2*in.Src[(t.X+1)%n]
}

func reverse(t sl.Thread, in indexed) { in.Dst[len(in.Dst)-1-t.X] = in.Src[t.X] }

// sometimes leaves most of its output as it is.
func sometimes(t sl.Thread, in indexed) {
	if in.Src[t.X]%3 != 0 {
		return
	}
	in.Dst[t.X] = 0
}

// strided has each thread walk a subslice, and skip every other element.
func strided(t sl.Thread, in indexed) {
	own := in.Dst[t.X*4:][:4]
	for i := 0; i < len(own); i += 2 {
		own[i] += in.Src[t.X*4+i+1]
	}
}

// redBlack works in place without a race: even elements read their odd neighbours.
func redBlack(t sl.Thread, in indexed) {
	if t.X%2 == 0 && t.X > 0 && t.X+1 < len(in.Dst) {
		in.Dst[t.X] = in.Dst[t.X-1] + in.Dst[t.X+1]
	}
}

type pingPong struct {
	Flip bool
	A, B []uint32
}

func alternate(t sl.Thread, in pingPong) {
	from, to := in.A, in.B
	if in.Flip {
		from, to = to, from
	}
	to[t.X] = from[max(t.X-1, 0)] + 1
}

// columns indexes a picture that is stored column by column.
//
//scoria:group 8, 8
func columns(t sl.Thread, in picture) { in.Dst[t.X*in.Height+t.Y] = in.Src[t.X*in.Height+t.Y] + 1 }

type mixed struct {
	Flag  bool
	Small uint16
	Wide  int64
}

type records struct {
	Index   []uint32
	Bytes   []uint8
	Records []mixed
}

// fields has threads that are far apart write the fields of one struct, and the bytes of one word.
func fields(t sl.Thread, in records) {
	at := in.Index[t.X]
	in.Bytes[at] = uint8(t.X)
	if r := &in.Records[at/2]; at%2 == 0 {
		r.Small = uint16(t.X)
	} else {
		r.Wide = -int64(t.X) << 32
	}
}

type totals struct {
	Sum, Least, Most  float32
	Count, Low, High  int32
	And, Or, Xor, Top uint32
	Bins              [4]uint32
}

type statistics struct {
	Src    []uint32
	Totals []totals
}

func summarize(t sl.Thread, in statistics) {
	x := in.Src[t.X]
	all := &in.Totals[0]
	sl.AtomicAdd(&all.Sum, float32(x%8))
	sl.AtomicMin(&all.Least, -float32(x%1000))
	sl.AtomicMax(&all.Most, float32(x))
	sl.AtomicAdd(&all.Count, -3)
	sl.AtomicMin(&all.Low, int32(x))
	sl.AtomicMax(&all.High, int32(x))
	sl.AtomicAnd(&all.And, ^(1 << (t.X / 256)))
	sl.AtomicOr(&all.Or, 1<<(t.X/256))
	sl.AtomicXor(&all.Xor, x)
	sl.AtomicMax(&all.Top, x)
	sl.AtomicAdd(&all.Bins[x%4], 1)
}

// groupSums has a barrier, so its last workgroup runs whole.
//
//scoria:group 32
func groupSums(t sl.Thread, in indexed) {
	tile := sl.Shared[[32]uint32](t)
	if t.X < len(in.Src) {
		tile[t.Index] = in.Src[t.X]
	}
	t.Barrier()
	if t.Index == 31 {
		for _, x := range tile {
			in.Dst[t.Group.X] += x
		}
	}
}

func subgroupSizes(t sl.Thread, in indexed) { in.Dst[t.X] = sl.SubgroupSum(t, uint32(1)) }

// keepOdd appends, so it depends on the result of an atomic.
func keepOdd(t sl.Thread, in indexed) {
	if x := in.Src[t.X]; x%2 == 1 {
		in.Dst[sl.AtomicAdd(&in.Index[0], 1)] = x
	}
}

// These can panic, though all their indices are in range.

func reciprocal(t sl.Thread, in indexed) { in.Dst[t.X] = uint32(inverse(in.Index[t.X] + 1)) }
func inverse(x uint32) float32           { return float32(100 / x) }

func picky(t sl.Thread, in indexed) {
	if in.Index[t.X] > 0 {
		panic("too large")
	}
	in.Dst[t.X] = 1
}

// These race.

func allToOne(t sl.Thread, in indexed) { in.Dst[0] = uint32(t.X) }
func wrapped(t sl.Thread, in indexed)  { in.Dst[t.X%1000] = 7 }

type pairs struct {
	Index    []uint32
	Src, Dst [][2]uint32
}

func scatterPairs(t sl.Thread, in pairs) { in.Dst[in.Index[t.X]] = in.Src[t.X] }

func twoEach(t sl.Thread, in indexed) {
	in.Dst[t.X] = 1
	in.Dst[t.X+1] = 2
}

func smoothInPlace(t sl.Thread, in indexed) {
	if t.X > 0 && t.X+1 < len(in.Dst) {
		in.Dst[t.X] = in.Src[t.X-1] + in.Src[t.X+1]
	}
}

func painted(t sl.Thread, in struct{ Canvas sl.Image }) {
	in.Canvas.Store(t.X, 0, in.Canvas.Load(0, 1))
}

type formula struct {
	Scale, Shift, Divisor, Modulus, Mask, Limit, Taps int
	Stride                                            uint32
	Src, Dst                                          []uint32
}

// arithmetic reads at indices that take the range analysis through each of its rules.
//
//scoria:group 8
func arithmetic(t sl.Thread, in formula) {
	sum := uint32(0)
	read := func(i int) {
		if i >= 0 && i < len(in.Src) {
			sum = sum*31 + in.Src[i]
		}
	}
	at := t.X*in.Scale + in.Shift
	read(at / in.Divisor)
	read(at % in.Modulus)
	read(at & in.Mask)
	read(int(int8(at)))
	read(int(uint32(t.X)*in.Stride - 5))
	read(t.Group.X*in.Divisor + t.Local.X)
	for tap := range in.Taps {
		if at+tap == in.Limit {
			break
		}
		read(min(at+tap, in.Limit))
	}
	if at != in.Limit && (t.X < in.Modulus || at > in.Mask) {
		in.Dst[t.X] = sum
	}
}

package sl

import "github.com/scoria/scoria/shaders/internal/cpu"

// SubgroupSize returns how many threads run in step: 32 on NVIDIA's GPUs, 8 on the CPU, and from 4 to 128
// elsewhere. A subgroup operation is among those of them that reach it together.
func (t Thread) SubgroupSize() int { return t.lane.SubgroupSize() }

// Subgroup returns the number of the thread's subgroup within its workgroup.
func (t Thread) Subgroup() int { return t.Index / t.SubgroupSize() }

// Lane returns the thread's number within its subgroup.
func (t Thread) Lane() int {
	if t.lane == nil {
		return 0
	}
	return t.Index % t.SubgroupSize()
}

// Elect is true in the lowest lane alone.
func (t Thread) Elect() bool { return SubgroupFirst(t, t.Lane()) == t.Lane() }

// Ballot returns a bit for each lane, set where vote is true.
func (t Thread) Ballot(vote bool) (bits [4]uint32) {
	for lane, v := range cpu.Exchange(t.lane, vote) {
		if v != nil && *v {
			bits[lane/32] |= 1 << (lane % 32)
		}
	}
	return bits
}

// Any reports whether vote is true in some lane.
func (t Thread) Any(vote bool) bool { return t.Ballot(vote) != [4]uint32{} }

// All reports whether vote is true in every lane.
func (t Thread) All(vote bool) bool { return !t.Any(!vote) }

func fold[T Number](values []*T, result T, f func(a, b T) T) T {
	for _, x := range values {
		if x != nil {
			result = f(result, *x)
		}
	}
	return result
}

// SubgroupSum returns the sum of x over the lanes.
func SubgroupSum[T Number](t Thread, x T) T {
	return fold(cpu.Exchange(t.lane, x), 0, func(a, b T) T { return a + b })
}

// SubgroupPrefixSum returns the sum of x over the lanes below this one.
func SubgroupPrefixSum[T Number](t Thread, x T) T {
	return fold(cpu.Exchange(t.lane, x)[:t.Lane()], 0, func(a, b T) T { return a + b })
}

// SubgroupMin returns the least x among the lanes.
func SubgroupMin[T Number](t Thread, x T) T {
	return fold(cpu.Exchange(t.lane, x), x, func(a, b T) T { return min(a, b) })
}

// SubgroupMax returns the greatest x among the lanes.
func SubgroupMax[T Number](t Thread, x T) T {
	return fold(cpu.Exchange(t.lane, x), x, func(a, b T) T { return max(a, b) })
}

// SubgroupFirst returns the lowest lane's x.
func SubgroupFirst[T any](t Thread, x T) T {
	for _, first := range cpu.Exchange(t.lane, x) {
		if first != nil {
			return *first
		}
	}
	return x
}

// SubgroupShuffle returns another lane's x. If that lane takes no part, the result means nothing.
func SubgroupShuffle[T any](t Thread, x T, lane int) T {
	if other := cpu.Exchange(t.lane, x)[lane&(t.SubgroupSize()-1)]; other != nil {
		return *other
	}
	return x
}

// SubgroupShuffleXor is SubgroupShuffle from lane t.Lane()^mask.
func SubgroupShuffleXor[T any](t Thread, x T, mask int) T {
	return SubgroupShuffle(t, x, t.Lane()^mask)
}

package sl

// Integer is what atomic operations work on. They are relaxed (they order no other memory), and
// those that change a value return it as it was before. 64 bits need a device that has them.
type Integer interface {
	~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint
}

// Number is what a subgroup can add and compare, and what the atomics work on, apart from the bitwise ones and [AtomicCompareAndSwap].
type Number interface{ Integer | ~float32 }

// AtomicLoad reads *p.
func AtomicLoad[T Number](p *T) T { return load(p) }

// AtomicStore sets *p.
func AtomicStore[T Number](p *T, x T) { AtomicSwap(p, x) }

// AtomicSwap sets *p, and returns what it held.
func AtomicSwap[T Number](p *T, x T) T { return update(p, func(T) T { return x }) }

// AtomicCompareAndSwap sets *p to x if it holds expected, and returns what it held.
func AtomicCompareAndSwap[T Integer](p *T, expected, x T) T {
	return update(p, func(old T) T {
		if old == expected {
			return x
		}
		return old
	})
}

// AtomicAdd adds x to *p.
func AtomicAdd[T Number](p *T, x T) T { return update(p, func(old T) T { return old + x }) }

// AtomicMin lowers *p to x. It ignores an x that is NaN.
func AtomicMin[T Number](p *T, x T) T {
	return update(p, func(old T) T { return unlessNaN(old, x, min(old, x)) })
}

// AtomicMax raises *p to x. It ignores an x that is NaN.
func AtomicMax[T Number](p *T, x T) T {
	return update(p, func(old T) T { return unlessNaN(old, x, max(old, x)) })
}

// AtomicAnd clears the bits of *p that x lacks.
func AtomicAnd[T Integer](p *T, x T) T { return update(p, func(old T) T { return old & x }) }

// AtomicOr sets the bits of x in *p.
func AtomicOr[T Integer](p *T, x T) T { return update(p, func(old T) T { return old | x }) }

// AtomicXor flips the bits of x in *p.
func AtomicXor[T Integer](p *T, x T) T { return update(p, func(old T) T { return old ^ x }) }

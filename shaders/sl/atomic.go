package sl

// Integer is what atomic operations work on. They order no other memory, and
// those that change a value return it as it was before. 64 bits need a device that has them.
type Integer interface {
	~int32 | ~uint32 | ~int64 | ~uint64
}

// AtomicLoad reads *p.
func AtomicLoad[T Integer](p *T) T { return load(p) }

// AtomicStore sets *p.
func AtomicStore[T Integer](p *T, x T) { AtomicSwap(p, x) }

// AtomicSwap sets *p, and returns what it held.
func AtomicSwap[T Integer](p *T, x T) T { return update(p, func(T) T { return x }) }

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
func AtomicAdd[T Integer](p *T, x T) T { return update(p, func(old T) T { return old + x }) }

// AtomicMin lowers *p to x.
func AtomicMin[T Integer](p *T, x T) T { return update(p, func(old T) T { return min(old, x) }) }

// AtomicMax raises *p to x.
func AtomicMax[T Integer](p *T, x T) T { return update(p, func(old T) T { return max(old, x) }) }

// AtomicAnd clears the bits of *p that x lacks.
func AtomicAnd[T Integer](p *T, x T) T { return update(p, func(old T) T { return old & x }) }

// AtomicOr sets the bits of x in *p.
func AtomicOr[T Integer](p *T, x T) T { return update(p, func(old T) T { return old | x }) }

// AtomicXor flips the bits of x in *p.
func AtomicXor[T Integer](p *T, x T) T { return update(p, func(old T) T { return old ^ x }) }

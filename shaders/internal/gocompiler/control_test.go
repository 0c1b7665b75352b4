package gocompiler_test

import (
	"fmt"
	"testing"

	"github.com/scoria/scoria/shaders/sl"
)

func TestControlFlowAgreesWithGo(t *testing.T) {
	agreeWithGo(t, branches, shortCircuits, switches, loops, ranges, labels, rangesOverFunctions, earlyReturns, assignments, zeroValues)
}

const debugging = false

func branches(t sl.Thread, a trial) {
	s, r := a.begin(t)
	if x := s.A & 3; x == 0 {
		put(r, 10)
	} else if y := s.B & 3; x < y {
		put(r, x, y)
	} else {
		x := x + y
		put(r, x)
	}
	if debugging {
		fmt.Println("a branch that a constant rules out can hold anything")
	}
}

func note(r *row, mark uint32, result bool) bool {
	put(r, mark)
	return result
}

func shortCircuits(t sl.Thread, a trial) {
	s, r := a.begin(t)
	p, q := s.A&1 == 0, s.B&1 == 0
	r.bools(note(r, 1, p) && note(r, 2, q), note(r, 3, p) || note(r, 4, q), note(r, 5, p) && (note(r, 6, q) || note(r, 7, !p)))
	table := [3]uint32{5, 6, 7}
	r.bools(s.A < 3 && table[s.A] == 6, s.B == 0 || s.A/s.B > 1)
}

func switches(t sl.Thread, a trial) {
	s, r := a.begin(t)
	switch x := s.A & 7; x {
	case 0, 3:
		put(r, 1)
		fallthrough
	default: //nolint:gocritic // in the middle on purpose
		if s.B&1 == 0 {
			break
		}
		put(r, 2)
		fallthrough
	case 1:
		put(r, 3)
	case s.B:
	}
	switch {
	case note(r, 4, s.A > 32), note(r, 5, s.B > 32):
		put(r, 6)
	case note(r, 7, s.A == s.B):
	}
	x := s.A
	switch x {
	case increment(&x): // the tag has been read by now
		put(r, 8)
	case s.B:
		put(r, 10)
	}
	switch [2]uint32{s.A & 1, s.B & 1} {
	case [2]uint32{1, 0}:
		put(r, 9)
	default:
	}
}

func increment(p *uint32) uint32 {
	*p++
	return *p
}

func loops(t sl.Thread, a trial) {
	s, r := a.begin(t)
	for i, j := uint32(0), s.A&15; i < j; i, j = i+1, j-1 {
		if i == s.B&3 {
			continue
		}
		put(r, i*j)
	}
	n := s.B
	for n > 3 {
		n >>= 4
	}
	for {
		if n++; n%5 == 0 {
			break
		}
	}
	for i := uint32(0); increment(&i) < 6; i++ {
		n += i
	}
	array := [8]uint32{7: s.A}
	for i := 1; i < 8 && array[i] != 2 && n != 5; i += 3 {
		if func() { n += array[i] + uint32(i) }(); uint32(i) == s.B {
			continue
		}
		n *= 3
	}
	put(r, n)
}

func ranges(t sl.Thread, a trial) {
	s, r := a.begin(t)
	n := int32(s.A) % 5 // which may be negative
	for i := range n {
		n, i = n+1, i*2 // which changes neither the bound nor the count
		put(r, i)
	}
	for range uint8(s.B & 3) {
		put(r, n)
	}
	array := [5]uint32{1, 2, s.A, 4, s.B}
	for i, x := range array { // a copy
		array[(i+1)%5] += x
	}
	for i, x := range &array { // not one
		array[(i+1)%5] += x
	}
	for i, x := range array[1:4] {
		array[i+2] ^= x
	}
	var last int
	for last, array[0] = range array[:s.A&3] {
		n++
	}
	for i := range array {
		put(r, array[i]+uint32(last))
	}
	for _, p := range []*uint32{&array[0], &array[s.A&3]} {
		put(r, increment(p))
	}
}

func labels(t sl.Thread, a trial) {
	s, r := a.begin(t)
rows:
	for y := range uint32(4) {
	columns:
		for x := range uint32(4) {
		choice:
			switch bits := (s.A + s.B*x) >> y; bits & 7 {
			case 1:
				continue rows
			case 2:
				break columns
			case 3:
				for z := range uint32(3) {
					switch {
					case z == bits>>3&3:
						break choice
					case z+y == 4:
						break rows
					case z == x:
						continue columns
					}
				}
				put(r, 99)
			case 4:
				continue
			}
			put(r, 10*y+x)
		}
		put(r, y)
	}
}

func multiples(r *row, step uint32) func(yield func(int, uint32) bool) {
	return func(yield func(int, uint32) bool) {
		for i := range 3 {
			if !yield(i, uint32(i)*step) {
				break
			}
		}
		put(r, 77) // which runs however the loop ends
	}
}

func twice(yield func() bool) {
	if yield() {
		yield()
	}
}

func firstOver(r *row, step, limit uint32) uint32 {
	for _, x := range multiples(r, step) {
		for range twice {
			if x++; x > limit {
				return x
			}
		}
	}
	return 0
}

func rangesOverFunctions(t sl.Thread, a trial) {
	s, r := a.begin(t)
outer:
	for i, x := range multiples(r, s.A) {
		for j := range multiples(r, 1) {
			switch uint32(i+2*j) + s.B&3 {
			case 2:
				continue outer
			case 5:
				break outer
			}
			if x&4 != 0 {
				break
			}
			put(r, j)
		}
		put(r, x)
	}
	put(r, firstOver(r, s.A&7, s.B&15))
}

// search is long enough, and takes only numbers, so it becomes a function of its own in SPIR-V.
func search(haystack [6]uint32, needle uint32) (row, column int, found bool) {
	if needle == 0 {
		return -1, -1, false
	}
	for row = range 2 {
		for column = range 3 {
			switch x := haystack[3*row+column]; {
			case x == needle:
				found = true
				return
			case x > 1<<31:
				return column, row, false
			}
		}
	}
	return row + 10, column + 10, found
}

func classify(x uint32) uint32 {
	switch x & 1 {
	case 0:
		return 4
	case 1:
		return 5
	}
	panic("unreachable")
}

func earlyReturns(t sl.Thread, a trial) {
	s, r := a.begin(t)
	row, column, found := search([6]uint32{1, 2, s.B, 7, 31, 64}, s.A)
	put(r, row, column, int(classify(s.A)))
	if found {
		return
	}
	for i := range s.B & 3 {
		if put(r, i); i == s.A&3 {
			return
		}
	}
	put(r, 5)
}

func assignments(t sl.Thread, a trial) {
	s, r := a.begin(t)
	x, y := s.A, s.B
	x, y = y, x+y
	array, i := [4]uint32{1, 2, 3, 4}, s.A&3
	i, array[i] = (i+1)&3, 50 // the index is the old one
	array[0], array[s.B&1] = 60, 70
	p, q := &x, &y
	put(r, *p)
	p, *p = q, 80
	*p++
	array[increment(&i)&3] += 5 // called once
	array = [4]uint32{array[3], array[0], array[1], array[2]}
	x, z := x+1, x
	_, w := y, *p
	put(r, x, y, z, w, i, array[0], array[1], array[2], array[3])
	put(r, x+increment(&x)) // Go leaves this order open, and its compiler makes the call first
}

func zeroValues(t sl.Thread, a trial) {
	s, r := a.begin(t)
	for i := range 3 {
		var v struct {
			n     uint32
			array [7]float32
			on    bool
			p     *uint32
			all   []uint32
		}
		r.bools(v.on, v.p == nil, v.all == nil, len(v.all) == 0)
		put(r, v.n)
		r.floats(v.array[i], v.array[6])
		v.n, v.array[i+1], v.on, v.p, v.all = s.A, 1, true, &s.B, r.Ints[:]
	}
}

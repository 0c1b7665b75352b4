package arrays

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func run[In any](t *testing.T, kernel func(sl.Thread, In), in In, groups int) {
	t.Helper()
	if err := shaders.Compute(kernel).RunOnCPU(in, groups*threads); err != nil {
		t.Fatal(err)
	}
}

// words returns n random ones, and the same memory as vectors.
func words(n int) ([]uint32, sl.Buffer[vector]) {
	vectors := make([]vector, tileCount(n, 4))
	all := unsafe.Slice(&vectors[0][0], 4*len(vectors))
	for i := range all {
		all[i] = rand.Uint32()
	}
	return all[:n], sl.BufferOf(vectors)
}

// No driver at hand has subgroups of 4, 64 or 128, so the kernels run on the CPU.
func TestKernelsAtEverySubgroupSize(t *testing.T) {
	for lanes := 4; lanes <= 128; lanes *= 2 {
		t.Run(fmt.Sprint(lanes), func(t *testing.T) {
			t.Setenv("SCORIA_LANES", fmt.Sprint(lanes))
			checkSums(t)
			checkSortPass(t)
		})
	}
}

func checkSums(t *testing.T) {
	const groups, n = 7, 6*4*tileVectors + 101
	data, from := words(n)
	scanned, to := words(n)
	totals := make([]uint32, groups)
	run(t, reduce, reduceInputs{chunk{Total: n}, from, sl.BufferOf(totals)}, groups)
	run(t, scan, scanInputs{chunk{Total: n}, from, to, sl.BufferOf(make([]status, groups)), false}, groups)
	var sum uint32
	for i, x := range data {
		if scanned[i] != sum {
			t.Fatalf("the sum before element %d is %d, want %d", i, scanned[i], sum)
		}
		sum += x
		totals[i/(4*tileVectors)] -= x
	}
	if slices.Max(totals) != 0 {
		t.Errorf("the tiles' totals are out by %v", totals)
	}
}

func checkSortPass(t *testing.T) {
	const groups, n = 3, 2*tileKeys + 77
	keys, vectors := words(n)
	values, want, toKeys, toValues := make([]uint32, n), make([]uint32, n), make([]uint32, n), make([]uint32, n)
	for i := range keys {
		keys[i], values[i], want[i] = keys[i]&^0x7200, uint32(i), uint32(i) // so that lanes often match
	}
	table, counts, o := make([]uint32, statusesAt+radix*groups), make([]uint32, passes*radix), keyOrder{Pass: 1}
	run(t, histogram, histogramInputs{chunk{Total: n}, o, vectors, sl.BufferOf(table), sl.BufferOf(counts)}, 1)
	for i, count := range counts[:len(counts)-1] {
		table[startsAt+i+1] = table[startsAt+i] + count
	}
	run(t, scatter, scatterInputs{o, keyBuffer{Narrow: sl.BufferOf(keys)}, keyBuffer{Narrow: sl.BufferOf(toKeys)}, sl.BufferOf(values), sl.BufferOf(toValues), sl.BufferOf(table), 0, 0, 0, true, 0}, groups)
	slices.SortStableFunc(want, func(a, b uint32) int { return cmp.Compare(uint8(keys[a]>>8), uint8(keys[b]>>8)) })
	for i, place := range want {
		if toValues[i] != place || toKeys[i] != keys[place] {
			t.Fatalf("element %d is key %#x from %d, want %#x from %d", i, toKeys[i], toValues[i], keys[place], place)
		}
	}
}

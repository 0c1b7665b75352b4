package arrays

import "github.com/scoria/scoria/shaders/sl"

// wideInputs has keys of 64 bits, and the two halves of each.
type wideInputs struct {
	Keys        sl.Buffer[[2]uint32]
	Lows, Highs sl.Buffer[uint32]
}

// orderLow inverts the low half of a negative float, in which greater bits mean less. The high half then sorts as a float32 does.
func orderLow(low, high uint32) uint32 {
	if kind == Float {
		low ^= uint32(int32(high) >> 31)
	}
	return low
}

//scoria:group threads
func splitKeys(t sl.Thread, in wideInputs) {
	key := *in.Keys.At(t.X)
	*in.Lows.At(t.X) = orderLow(key[0], key[1])
	*in.Highs.At(t.X) = key[1]
}

//scoria:group threads
func joinKeys(t sl.Thread, in wideInputs) {
	high := *in.Highs.At(t.X)
	*in.Keys.At(t.X) = [2]uint32{orderLow(*in.Lows.At(t.X), high), high}
}

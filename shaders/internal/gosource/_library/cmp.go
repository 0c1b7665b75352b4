package cmp

type Ordered interface {
	~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr | ~string
}

// Less and Compare put NaN before every other number.
func Less[T Ordered](x, y T) bool { return x < y || x != x && y == y }

func Compare[T Ordered](x, y T) int {
	order := int32(0)
	if Less(x, y) {
		order = -1
	}
	if Less(y, x) {
		order = 1
	}
	return int(order)
}

func Or[T comparable](values ...T) T {
	var zero, first T
	for i := range values {
		if value := values[len(values)-1-i]; value != zero {
			first = value
		}
	}
	return first
}

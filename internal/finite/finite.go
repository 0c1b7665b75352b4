// Package finite finds NaNs and infinities.
package finite

import "math"

// All reports whether none of the numbers is NaN or infinite.
func All(numbers ...float32) bool {
	for _, x := range numbers {
		if !(x >= -math.MaxFloat32 && x <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

package mips

import (
	"math"
	"testing"
)

func TestEveryByteDecodesToItsOwnStep(t *testing.T) {
	for b := range uint32(256) {
		y := float64(decodeSRGB(byteOf(0xa5c3<<16|b<<8|0x7e, 1)))
		encoded := 12.92 * y
		if y > 0.0031308 {
			encoded = 1.055*math.Pow(y, 1/2.4) - 0.055
		}
		if !(math.Abs(255*encoded-float64(b)) <= 0.05) {
			t.Errorf("%d decodes to %v, which is step %v", b, y, 255*encoded)
		}
	}
}

package obj

import (
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestNumbersAgreeWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?[0-9]{0,10}\.{0,2}[0-9]{1,10}\.?(e-?[0-9])?|-|\.`).Draw(t, "text")
		want, wantErr := strconv.ParseFloat(text, 32)
		var got [1]float32
		_, err := (&scanner{rest: []byte(text)}).numbers(got[:], 1)
		if (err == nil) != (wantErr == nil) || got[0] != float32(want) {
			t.Fatalf("got %v and %v, want %v and %v", got[0], err, want, wantErr)
		}
	})
}

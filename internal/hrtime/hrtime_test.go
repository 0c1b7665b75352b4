package hrtime

import (
	"testing"
	"time"
)

func TestTicksConvertExactlyForYears(t *testing.T) {
	const year = 365 * 24 * 3600
	for _, k := range []struct {
		ticks, perSecond int64
		want             time.Duration
	}{
		{ticks: 1, perSecond: 10e6, want: 100},
		{ticks: 10*year*10e6 + 3, perSecond: 10e6, want: 10*year*time.Second + 300},
		{ticks: year*24e6 + 12e6, perSecond: 24e6, want: year*time.Second + time.Second/2},
		{ticks: year*4e9 + 3e9, perSecond: 4e9, want: year*time.Second + 750*time.Millisecond},
	} {
		if got := ticksToDuration(k.ticks, k.perSecond); got != k.want {
			t.Errorf("%d ticks at %d Hz are %v, want %v", k.ticks, k.perSecond, got, k.want)
		}
	}
}

func TestTheClockIsFineAndAllocatesNothing(t *testing.T) {
	finest := time.Hour
	allocations := testing.AllocsPerRun(100, func() {
		start, step := Now(), time.Duration(0)
		for step == 0 {
			step = Since(start)
		}
		finest = min(finest, step)
	})
	if finest < 0 || finest > 100*time.Microsecond || allocations != 0 {
		t.Errorf("its finest step is %v, with %v allocations", finest, allocations)
	}
}

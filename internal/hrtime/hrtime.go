// Package hrtime is a high-resolution clock, precise enough to time frames on every system.
// Compare its times only with each other, not with those of time.Now.
package hrtime

import "time"

// Since returns the time that has passed since a result of Now.
func Since(t time.Time) time.Duration { return Now().Sub(t) }

// ticksToDuration converts the whole seconds separately, since ticks * 1e9 overflows after 15 minutes at 10 MHz.
func ticksToDuration(ticks, perSecond int64) time.Duration {
	seconds, rest := ticks/perSecond, ticks%perSecond
	return time.Duration(seconds)*time.Second + time.Duration(rest)*time.Second/time.Duration(perSecond)
}

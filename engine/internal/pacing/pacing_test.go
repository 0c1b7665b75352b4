package pacing

import (
	"slices"
	"testing"
	"time"
)

func frame(elapsed, cpu, gpu time.Duration) []Frame {
	return []Frame{{Elapsed: elapsed * time.Millisecond, CPU: cpu * time.Millisecond, GPU: gpu * time.Millisecond}}
}

var (
	quick = frame(16, 2, 5)
	slow  = frame(50, 2, 49)
)

// verdicts returns the numbers, from 1, of the frames at which the GPU is found too slow.
func verdicts(m *Monitor, frames []Frame) (at []int) {
	for i, f := range frames {
		if m.Add(f) {
			at = append(at, i+1)
		}
	}
	return at
}

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		frameCap int
		frames   []Frame
		want     []int
	}{
		"quick frames":              {frames: slices.Repeat(quick, 500)},
		"a slow GPU":                {frames: slices.Repeat(slow, 119), want: []int{40, 80}},
		"a very slow GPU":           {frames: slices.Repeat(frame(3000, 2, 2990), 16), want: []int{8, 16}},
		"just within the budget":    {frames: slices.Repeat(frame(34, 2, 33), 500)},
		"a slower CPU":              {frames: slices.Repeat(frame(100, 99, 49), 500)},
		"a slow display":            {frames: slices.Repeat(frame(1000, 2, 5), 500)},
		"no timestamps":             {frames: slices.Repeat(frame(50, 2, 0), 500)},
		"hitches":                   {frames: slices.Concat(slices.Repeat(frame(5000, 2, 4990), 7), slices.Repeat(quick, 500))},
		"every other frame":         {frames: slices.Repeat(slices.Concat(slow, frame(50, 2, 5)), 200)},
		"two frames in three":       {frames: slices.Repeat(slices.Concat(slow, slow, frame(50, 2, 5)), 14), want: []int{40}},
		"quick after one step down": {frames: slices.Concat(slices.Repeat(slow, 42), slices.Repeat(quick, 500)), want: []int{40}},
		"within a low cap":          {frameCap: 20, frames: slices.Repeat(slow, 500)},
		"past a low cap":            {frameCap: 25, frames: slices.Repeat(slow, 40), want: []int{40}},
		"below a high cap":          {frameCap: 144, frames: slices.Repeat(frame(20, 2, 19), 500)},
	} {
		m := NewMonitor(test.frameCap)
		if got := verdicts(&m, test.frames); !slices.Equal(got, test.want) {
			t.Errorf("%s: too slow at frames %v, want %v", name, got, test.want)
		}
	}
}

func TestResetStartsANewPeriod(t *testing.T) {
	m := NewMonitor(0)
	verdicts(&m, slices.Repeat(slow, 39))
	m.Reset()
	if got := verdicts(&m, slices.Repeat(slow, 40)); !slices.Equal(got, []int{40}) {
		t.Errorf("too slow at frames %v, want 40", got)
	}
}

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/profile"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestNamesStayInTheirCells(t *testing.T) {
	const name = "\x1b[2J\n\t\xff"
	got := table([]profile.Profile{{Program: name, Device: name, Passes: []profile.Pass{{Name: name}, {Name: `é "b"`}}}})
	if strings.Count(got, `"\x1b[2J\n\t\xff"`) != 3 || strings.Count(got, "\n") != 4 || !strings.Contains(got, ` é "b" `) {
		t.Errorf("got %q", got)
	}
}

func TestTopSeesAProgramThatOnlyComputes(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("SCORIA_TOP", "1")
	d := Open(t)
	numbers, c := Zeros[uint32](t, d, 1000), Commands(d)
	var seen []profile.Profile
	Eventually(t, "a profile with a pass", func() bool {
		compute.Scan(c, numbers, numbers, compute.ScanConfig{})
		Check(t, c.Run())
		seen = Must(profile.Running())(t)
		return len(seen) > 0 && len(seen[0].Passes) > 0
	})
	if p := seen[0]; len(seen) != 1 || p.Process != os.Getpid() || p.Device != d.Info().Name || p.Passes[0].Name != "scan" || p.Rate == 0 || p.Memory == 0 {
		t.Errorf("top sees %+v", seen)
	}
	if timings := c.Timings(nil); len(timings) > 0 {
		t.Errorf("a list that is not Timed has the timings %v", timings)
	}
	Check(t, d.Close())
	if left := Must(profile.Running())(t); len(left) > 0 {
		t.Errorf("after Close, top sees %+v", left)
	}
}

// Collecting a submission is what gives top its passes. It also frees what has been closed, which lasts, and so cannot be missed.
func TestSubmissionsAreCollectedWhileAWatchedProgramIdles(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	t.Setenv("SCORIA_TOP", "1")
	d := Open(t)
	numbers, c := Zeros[uint32](t, d, 1<<20), Commands(d)
	gpu.Clear(c, numbers)
	Check(t, c.Submit())
	held := d.Stats().UsedBytes
	Check(t, numbers.Close())
	Eventually(t, "the buffer to be freed", func() bool { return d.Stats().UsedBytes <= held-4<<20 })
}
